// The script of `review --out FILE.html`, which holds the review beside it.
import { render } from 'preact';

import type { Review } from '../shared/engine/coach_protocol';
import { Analysis } from '.';
import { Viewing } from './viewing';

const [report, review] = ['report', 'review'].map((id) => document.getElementById(id));
if (report && review) {
  report.replaceChildren();
  render(<Analysis viewing={new Viewing(JSON.parse(review.textContent) as Review)} />, report);
}
