/* The colours of pieces, of the board and of weights. */
#ifndef GRIDFIT_DRAW_PALETTE_H
#define GRIDFIT_DRAW_PALETTE_H

#include "core/base/real.h"

#define GRIDFIT_COLOURS 12

/* Colours as 0xRRGGBB. */
#define GRIDFIT_RGB_FREE 0xF4F3EEU
#define GRIDFIT_RGB_BLOCKED 0x55595FU
#define GRIDFIT_RGB_INK 0x1F2328U
#define GRIDFIT_RGB_MISSING 0xD0D3D6U
#define GRIDFIT_RGB_BLANK 0xFFFFFFU

/* A piece's colour, and the nearest of a terminal's 256. */
uint32_t gridfit_colour_rgb(uint8_t colour);
uint32_t gridfit_colour_ansi(uint8_t colour);

/* The finite weights at the two ends of a heat map. */
typedef struct gridfit_heat_range {
    double lightest, heaviest;
} gridfit_heat_range;

uint32_t gridfit_heat_rgb(gridfit_heat_range heat, double weight);

#endif
