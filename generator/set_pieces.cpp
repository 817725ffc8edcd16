#include "generator/set_pieces.h"

namespace undercroft::generator {

std::span<const SetPiece> set_pieces() {
  using enum Theme;
  // clang-format off
  static const std::vector<SetPiece> pieces{
    {"strongroom", {Keep, Maze, Halls, Vaults, Mines}, 1, {
      "#####",
      "#$.$#",
      "#.M.#",
      "#t.R#",
      "##+##"}},
    {"caged hoard", {Keep, Halls, Vaults, Maze}, 1, {
      "###+###",
      "#t....#",
      "#.%%%.#",
      "#.%$%.#",
      "#.%+%.#",
      "#..M..#",
      "#######"}},
    {"shrine", {Keep, Maze, Catacombs, Caves}, 1, {
      " ##### ",
      "##_A_##",
      "#_____#",
      "#I_$_I#",
      "#_____#",
      "##_n_##",
      " ##+## "}},
    {"king's tomb", {Catacombs, Halls, Maze}, 1, {
      "#######",
      "#$.T.$#",
      "##nnn##",
      "#T.M.T#",
      "##...##",
      "#T.B.T#",
      "###+###"}},
    {"hidden study", {Keep, Maze, Catacombs, Halls}, 1, {
      "#####",
      "#$A$#",
      "#b.b#",
      "##.##",
      " #S# "}},
    {"cells", {Keep, Catacombs, Mines}, 1, {
      "#########",
      "#X#$#M#$#",
      "#.%.%.%.#",
      "#+#+#+#+#",
      "#t.....M#",
      "#R......+",
      "#########"}},
    {"island idol", {Vaults, Caves, Halls}, 1, {
      " ####### ",
      "##~~~~~##",
      "#~~$D$~~#",
      "#~~.M.~~#",
      "#~~~=~~~#",
      "##~~=~~##",
      " ###+### "}},
    {"archers' gate", {Keep, Halls, Vaults}, 1, {
      "###+###",
      "#M%.%$#",
      "#.#.#.#",
      "#$%.%M#",
      "#.#.#.#",
      "#..B..#",
      "###+###"}},
    {"geode", {Caves, Chasm, Mines}, 1, {
      " ##### ",
      "##C$C##",
      "#,...,#",
      "#C.M.$#",
      "##,.,##",
      " ##.## ",
      "  #S#  "}},
    {"hermit's hut", {Caves, Chasm}, 1, {
      " ####  ",
      "##m.###",
      "#$.B.$#",
      "##R..##",
      " ##+## "}},
    {"lair", {Caves, Chasm, Mines}, 1, {
      " ##### ",
      "##X$,##",
      "#$,M.X#",
      "##X.,##",
      " ##+## "}},
    {"throne room", {Keep, Halls, Maze}, 1, {
      "#########",
      "#$b.D.b$#",
      "#...M...#",
      "#./nnn`.#",
      "#/.....`#",
      "#..B.B..#",
      "####+####"}},

    {"ossuary", {Catacombs, Maze}, 1, {
      " ####### ",
      "##X#$#X##",
      "#X.....X#",
      "##.I.I.##",
      "#$..M..X#",
      "####+####"}},
    {"chapel", {Keep, Catacombs, Maze}, 1, {
      " ### ",
      "##A##",
      "#$n$#",
      "#I.I#",
      "#...#",
      "#I.I#",
      "#b.b#",
      "##+##"}},
    {"storeroom", {Keep, Mines, Vaults}, 1, {
      "#######",
      "#RR$.R#",
      "+..M..+",
      "#R.t.R#",
      "#######"}},
    {"drowned crypt", {Catacombs, Vaults}, 1, {
      "#######",
      "#$T~T$#",
      "#.~~~.#",
      "#..=..#",
      "#~~=~~#",
      "#m.M.m#",
      "###+###"}},
    {"standing stones", {Caves, Chasm}, 1, {
      "  ...  ",
      " .I.I. ",
      ".I.$.I.",
      "...K...",
      ".I.M.I.",
      " .I.I. ",
      "  ...  "}},
    {"glowing spring", {Caves, Chasm}, 1, {
      " .m.. ",
      ".m~~..",
      ".~~~~m",
      "m.~~..",
      " $.m. "}},
    {"winding stair", {Chasm, Mines, Caves}, 1, {
      "  #####",
      " ##.C$#",
      "##./.$#",
      "#./..##",
      "#M..## ",
      "#+###  "}},

    {"well", {Keep, Maze, Catacombs, Vaults, Mines}, 2, {
      " ##+##   ##+## ",
      "##t..## ##...##",
      "#..O..# #.,,..#",
      "+.OOO.+ +,X,$.+",
      "#..O..# #..,,.#",
      "##..h## ##t.H##",
      " ##+##   ##+## "}},
    {"oubliette", {Keep, Maze, Catacombs}, 2, {
      "##+## #####",
      "#t..# #X.$#",
      "+.O.+ #.,.#",
      "#...# #m.X#",
      "##+## ##+##"}},
    {"deep shaft", {Keep, Maze, Catacombs, Vaults, Mines}, 3, {
      "###+### ###+### ###+###",
      "#t...h# #h...H# #H....#",
      "#.OOO.# #.OOO.# #.,X,.#",
      "+.OOO.+ +.OOO.+ +.,B,.+",
      "#.OOO.# #.OOO.# #.$,,.#",
      "#.....# #....t# #.....#",
      "###+### ###+### ###+###"}},
    {"galleried hall", {Keep, Halls, Catacombs, Vaults}, 2, {
      "###+###+### ###+###+###",
      "#b...t...b# #.........#",
      "#.IOOOOOI.# #.I..B..I.#",
      "+.OOOOOOO.+ +..F.M.F..+",
      "#.IOOOOOI.# #.I..B..I.#",
      "#b...t...b# #$........#",
      "###+###+### ###+###+###"}},
    {"bridge over the throne", {Keep, Halls, Vaults, Maze}, 2, {
      "####+#### ####+####",
      "#OOO.OOO# #.......#",
      "#OOO=OOO# #.B...B.#",
      "#OOO=OOO# +.`...$.+",
      "#OOO=OOO# #../.M..#",
      "#OOO.OOO# #$.nDn..#",
      "####+#### #########"}},
    {"great hall", {Keep, Halls, Vaults, Catacombs}, 3, {
      " ###+###   ###+###   ###+### ",
      "##t...t## ##b...b## ##.....##",
      "#..O=O..# #..OOO..# #.I...I.#",
      "#.OO=OO.# #.OOOOO.# #..B.B..#",
      "+.OO=OO.+ +.=====.+ +...K...+",
      "#.OO=OO.# #.OOOOO.# #..$.M..#",
      "#..O=O..# #..OOO..# #.I...I.#",
      "##.....## ##t...t## ##.....##",
      " ###+###   ###+###   ###+### "}},
    {"sinkhole", {Caves, Mines}, 2, {
      "  ,..     ,,   ",
      " ..:.,.  ,.,,. ",
      ",.:::.. .,.m,..",
      ".:::::. ,,.$,,.",
      "..:::., ..,X,. ",
      " ,..:..  .,,,m ",
      "   ...     .   "}},
    {"rope bridge", {Caves, Mines}, 2, {
      "   .C.        ..   ",
      " ::.s.::   .,...,. ",
      "::::=:::: ,..m....,",
      "::::=:::: .,..$.,..",
      " :::=:::   .,X...,.",
      "  :.n.:     ..,..  ",
      "   ...             "}},
  };
  // clang-format on
  return pieces;
}

const SetPiece& entrance_hall() {
  // clang-format off
  static const SetPiece hall{"entrance hall", {}, 1, {
      "###+###",
      "#tb.bt#",
      "#.....#",
      "+.....+",
      "#.....#",
      "#tb.bt#",
      "###+###"}};
  // clang-format on
  return hall;
}

}  // namespace undercroft::generator
