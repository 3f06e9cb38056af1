export interface SettingRange {
  normal: number;
  low: number;
  high: number;
  whole: boolean;
}

export const fraction = (normal: number, high = 1): SettingRange => ({ normal, low: 0, high, whole: false });
export const wholeNumber = (normal: number, low: number, high: number): SettingRange => ({
  normal,
  low,
  high,
  whole: true,
});

export const COMMON_SETTINGS = {
  minRoomSide: wholeNumber(4, 3, 20),
  maxRoomSide: wholeNumber(10, 3, 20),
  loops: fraction(0.2),
  shops: fraction(0.06, 0.4),
  rewards: fraction(0.06, 0.4),
};

export type ValuesOf<Ranges> = Record<keyof Ranges, number>;
