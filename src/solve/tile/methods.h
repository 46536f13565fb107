/* Sets of the methods that look for one solution, and from the sites on, for the best. */
#ifndef GRIDFIT_SOLVE_TILE_METHODS_H
#define GRIDFIT_SOLVE_TILE_METHODS_H

enum {
    GRIDFIT_BY_GREEDY = 1,
    GRIDFIT_BY_CELLS = 2,
    GRIDFIT_BY_COPIES = 4,
    GRIDFIT_BY_RESTARTS = 8,
    GRIDFIT_BY_REPAIR = 16,
    GRIDFIT_BY_CHAINS = 32,
    GRIDFIT_BY_NESTING = 64,
    GRIDFIT_BY_BRICKS = 128,
    GRIDFIT_BY_RECTANGLES = 256,
    GRIDFIT_BY_SITES = 512,
    GRIDFIT_BY_STOWING = 1024,
    GRIDFIT_BY_PATCHES = 2048,
    GRIDFIT_BY_TREE = 4096,
    GRIDFIT_BY_DESCENTS = 8192, /* within the patches and the tree */
    GRIDFIT_BY_SELECTION = 16384,
    GRIDFIT_BY_ANY = 32767
};

#endif
