/* Letters and colours that tell neighbours apart. */
#ifndef GRIDFIT_DRAW_COLOURING_H
#define GRIDFIT_DRAW_COLOURING_H

#include "draw/drawing.h"

/* Gives each piece its letter and colour. False if memory runs out. */
bool gridfit_assign_colours(gridfit_drawing *drawing);

#endif
