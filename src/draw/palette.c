#include "draw/palette.h"

uint32_t gridfit_colour_rgb(uint8_t colour) {
    static const uint32_t palette[GRIDFIT_COLOURS] = {0x6FA8DC, 0xF6A35C, 0x7DC482, 0xEA7C7C,
                                                      0xB39DDB, 0xF2D45C, 0x62C9C3, 0xF2A3C7,
                                                      0xC4A484, 0xBBD96B, 0xA9D3F0, 0xFBD3B0};
    GRIDFIT_ASSERT(colour < GRIDFIT_COLOURS);
    return palette[colour];
}

uint32_t gridfit_colour_ansi(uint8_t colour) {
    static const uint8_t palette[GRIDFIT_COLOURS] = {74, 215, 114, 210, 141, 221,
                                                     80, 218, 180, 149, 153, 223};
    GRIDFIT_ASSERT(colour < GRIDFIT_COLOURS);
    return palette[colour];
}

uint32_t gridfit_heat_rgb(gridfit_heat_range heat, double weight) {
    /* From pale yellow to deep orange: ink stays legible on all of it. */
    static const uint32_t ramp[] = {0xFFFBE0, 0xFEE08B, 0xFBA85A, 0xE8603C};
    const uint32_t shades = 16; /* from each of those to the next */
    const uint32_t levels = shades * (uint32_t)(GRIDFIT_COUNT(ramp) - 1);
    if (!gridfit_is_finite(weight)) {
        return GRIDFIT_RGB_MISSING;
    }
    /* In halves, since the difference of two finite weights may overflow. */
    const double range = heat.heaviest / 2 - heat.lightest / 2;
    const double part = range > 0 ? (weight / 2 - heat.lightest / 2) / range : 0;
    const uint32_t level = part >= 1 ? levels - 1 : part > 0 ? (uint32_t)(part * levels) : 0;
    GRIDFIT_ASSERT(level < levels);
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const uint32_t from = ramp[level / shades] >> shift & 0xFF;
        const uint32_t to = ramp[level / shades + 1] >> shift & 0xFF;
        rgb |= (from * (shades - level % shades) + to * (level % shades)) / shades << shift;
    }
    return rgb;
}
