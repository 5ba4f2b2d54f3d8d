import { coach } from '../coach';

/** Brings up the review of these videos or records. */
export const reviewFiles = (files: File[]): Promise<void> => coach.review(files);
