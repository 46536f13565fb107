/* A drawing as SVG. */
#ifndef GRIDFIT_DRAW_SVG_H
#define GRIDFIT_DRAW_SVG_H

#include "draw/drawing.h"

/* Writes nothing if the drawing's arena fails. */
void gridfit_svg_write(gridfit_drawing *drawing);

#endif
