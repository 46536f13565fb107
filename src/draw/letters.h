/* A drawing as a letter for each cell, plain or in the colours of a terminal. */
#ifndef GRIDFIT_DRAW_LETTERS_H
#define GRIDFIT_DRAW_LETTERS_H

#include "draw/drawing.h"

/* Writes nothing if the drawing's arena fails. */
void gridfit_letters_write(gridfit_drawing *drawing);

#endif
