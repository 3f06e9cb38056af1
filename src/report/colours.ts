/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
export const COLOUR = {
  other: "#8a929e",
  before: "#e69f00",
  after: "#0072b2",
  floor: "#009e73",
  pale: "#d6e9f5",
  ink: "#1c2330",
};
