/** Every colour that has a meaning. `style.css` repeats `first`, `second` and `desync`. */
export const PALETTE = {
  first: "#ff7a33",
  second: "#14bdeb",
  prop: "#e5484d",
  desync: "#e0245e",
  groundNormal: "#14213d",
  contactNormal: "#ff2d6f",
  steep: "#ee7378",
  mover: "#ffb238",
  oneWay: "#c792f5",
  conveyor: "#566178",
  ice: "#9fe6f7",
  sensor: "#2fe08c",
  water: "#2f8cf0",
  ladder: "#a8611b",
  terrain: "#7fc95f",
  floor: "#d5dae3",
  wall: "#fff1de",
  block: "#6aa0ec",
  slope: "#4fcbb6",
};

/** The followed character's colour in the first world on show, and in the second. */
export const SIDE_COLOURS = [PALETTE.first, PALETTE.second];
