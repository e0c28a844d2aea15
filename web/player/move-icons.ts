// The same pictures in the game and in the editor.
export const LEFT = "M19 12H5M11 6l-6 6 6 6";
export const RIGHT = "M5 12h14M13 6l6 6-6 6";
export const TURN = "M19 12a7 7 0 1 1-2.2-5.1L19 9M19 4v5h-5";
