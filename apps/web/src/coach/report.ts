// The script of `review --out FILE.html`, which holds the review beside it.
import type { Review } from '../shared/engine/coach_protocol';
import { byId } from '../unported/dom';
import { ReviewView } from './review_view';

new ReviewView(byId('report', HTMLElement)).show(JSON.parse(byId('review', HTMLScriptElement).text) as Review);
