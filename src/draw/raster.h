/* A drawing as the pixels of a PPM image. */
#ifndef GRIDFIT_DRAW_RASTER_H
#define GRIDFIT_DRAW_RASTER_H

#include "draw/drawing.h"

/* Writes nothing if the drawing's arena fails. */
void gridfit_raster_write(gridfit_drawing *drawing);

#endif
