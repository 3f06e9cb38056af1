export interface SettingRange {
  normal: number;
  low: number;
  high: number;
  whole: boolean;
}

export const share = (normal: number, high = 1): SettingRange => ({ normal, low: 0, high, whole: false });
export const cells = (normal: number, low: number, high: number): SettingRange => ({ normal, low, high, whole: true });

export const COMMON_SETTINGS = {
  minRoomSide: cells(4, 3, 20),
  maxRoomSide: cells(10, 3, 20),
  loops: share(0.2),
  shops: share(0.06, 0.4),
  rewards: share(0.06, 0.4),
};

export type ValuesOf<Ranges> = Record<keyof Ranges, number>;
