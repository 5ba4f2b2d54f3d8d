import { reviewFiles } from './review';

/** Files that were dropped anywhere. */
export const openFiles = (files: File[]): Promise<void> => reviewFiles(files);
