// The script of `review --out FILE.html`, which holds the review beside it.
import { byId } from '../dom';
import type { Review } from './protocol';
import { ReviewView } from './review_view';

new ReviewView(byId('report', HTMLElement)).show(JSON.parse(byId('review', HTMLScriptElement).text) as Review);
