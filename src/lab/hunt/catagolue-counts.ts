export const CATAGOLUE_OBJECTS = 1.766e14;
export const CATAGOLUE_COUNTS = new Map<string, number>();
