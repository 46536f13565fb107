/* The chunks of a PNG file that name its colour space become an ICC profile, in the order of
 * precedence that the PNG specification gives. Little CMS converts the pixels from that profile. */
#include "input/colour_space.h"

#include <errno.h>
#include <lcms2.h>
#include <zlib.h>

/* The gAMA and cHRM chunks hold their numbers times this. */
#define PNG_UNIT 100000.0

/* Many programs write a gamma of about 2.2 and mean sRGB. Browsers take it so within 5%, unless the
 * file has chromaticities too. */
#define LEAST_SRGB_GAMMA (2.2 / 1.05)
#define MOST_SRGB_GAMMA (2.2 / 0.95)

/* The sRGB profiles of different makers round differently, by up to this many levels of 255. */
#define SRGB_TOLERANCE 2

/* Whether a profile is sRGB is tried on this many levels of each channel, in all combinations. */
#define PROBE_LEVELS 16

/* Real profiles take a few megabytes at most. */
#define MOST_PROFILE_BYTES (1 << 26)

/* The chunks that can name a colour space. The first that is usable decides. */
enum { CICP, ICCP, SRGB, GAMA, CHRM, TAGS };
static const char *const tag_types[TAGS] = {"cICP", "iCCP", "sRGB", "gAMA", "cHRM"};

/* The x and y of white, red, green and blue. */
typedef struct chromaticities {
    double xy[8];
} chromaticities;

/* Primaries and transfer functions go by their codes in ITU-T H.273, as in a cICP chunk. */
enum { UNSPECIFIED = 2, SRGB_TRANSFER = 13 };
static const chromaticities srgb_primaries = {{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06}};
static const chromaticities *const coded_primaries[] = {
    [1] = &srgb_primaries,
    [9] = &(chromaticities){{0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046}}, /* BT.2020 */
    [12] = &(chromaticities){{0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06}}};   /* P3 */
static const double coded_gammas[] = {
    [1] = 2.4, [4] = 2.2, [5] = 2.8, [6] = 2.4, [8] = 1, [14] = 2.4, [15] = 2.4};

/* Takes over the curve. NULL if the chromaticities span no colour space. */
static cmsHPROFILE profile_of(const chromaticities *primaries, cmsToneCurve *curve) {
    const double *xy = primaries->xy;
    const cmsCIExyY white = {xy[0], xy[1], 1};
    const cmsCIExyYTRIPLE colours = {{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
    cmsToneCurve *curves[] = {checked(curve), curve, curve};
    cmsHPROFILE profile = white.y > 0 ? cmsCreateRGBProfile(&white, &colours, curves) : NULL;
    cmsFreeToneCurve(curve);
    return profile;
}

static cmsHPROFILE coded_profile(const char *name, image_chunk cicp) {
    static const double srgb_curve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    if (cicp.length != 4 || cicp.bytes[0] == UNSPECIFIED || cicp.bytes[1] == UNSPECIFIED) {
        return NULL;
    }
    const unsigned primaries = cicp.bytes[0];
    const unsigned transfer = cicp.bytes[1];
    const bool full_range_rgb = cicp.bytes[2] == 0 && cicp.bytes[3] == 1;
    if (full_range_rgb && primaries < COUNT(coded_primaries) && coded_primaries[primaries]) {
        if (transfer == SRGB_TRANSFER) {
            return profile_of(coded_primaries[primaries],
                              cmsBuildParametricToneCurve(NULL, 4, srgb_curve));
        }
        if (transfer < COUNT(coded_gammas) && coded_gammas[transfer] > 0) {
            return profile_of(coded_primaries[primaries],
                              cmsBuildGamma(NULL, coded_gammas[transfer]));
        }
    }
    fail("%s: its colours are HDR or video (cICP %u/%u/%u/%u), which an atlas cannot hold; save it "
         "as sRGB",
         name, primaries, transfer, (unsigned)cicp.bytes[2], (unsigned)cicp.bytes[3]);
}

/* The chunk holds a name, two zero bytes and the deflated profile, which starts with its length.
 * As in a browser, a profile that is damaged or does not suit the pixels counts as none. */
static cmsHPROFILE embedded_profile(image_chunk iccp, bool grey) {
    const size_t start = iccp.bytes ? strnlen((const char *)iccp.bytes, iccp.length) + 2 : 0;
    if (start >= iccp.length) {
        return NULL;
    }
    uint8_t head[4] = {0};
    uLongf length = sizeof head;
    uncompress(head, &length, iccp.bytes + start, iccp.length - start);
    length = image_number(head, sizeof head);
    if (length > MOST_PROFILE_BYTES) {
        return NULL;
    }
    uint8_t *bytes = allocate(length, 1);
    uncompress(bytes, &length, iccp.bytes + start, iccp.length - start);
    cmsHPROFILE profile = cmsOpenProfileFromMem(bytes, (cmsUInt32Number)length);
    free(bytes);
    if (profile && cmsGetColorSpace(profile) != cmsSigRgbData &&
        !(grey && cmsGetColorSpace(profile) == cmsSigGrayData)) {
        cmsCloseProfile(profile);
        return NULL;
    }
    return profile;
}

/* Chromaticities without a gamma describe no colour space, and browsers pass over them. */
static cmsHPROFILE gamma_profile(image_chunk gama, image_chunk chrm) {
    if (gama.length != 4 || image_number(gama.bytes, 4) == 0) {
        return NULL;
    }
    const double gamma = PNG_UNIT / image_number(gama.bytes, 4);
    chromaticities primaries = srgb_primaries;
    if (chrm.length == 4 * COUNT(primaries.xy)) {
        for (size_t i = 0; i < COUNT(primaries.xy); i++) {
            primaries.xy[i] = image_number(chrm.bytes + 4 * i, 4) / PNG_UNIT;
        }
    } else if (gamma > LEAST_SRGB_GAMMA && gamma < MOST_SRGB_GAMMA) {
        return NULL;
    }
    return profile_of(&primaries, cmsBuildGamma(NULL, gamma));
}

/* NULL stands for sRGB. */
static cmsHPROFILE tagged_profile(const char *name, const image_chunk *tags, bool grey) {
    const bool srgb = tags[SRGB].length == 1 && *tags[SRGB].bytes <= INTENT_ABSOLUTE_COLORIMETRIC;
    cmsHPROFILE profile = coded_profile(name, tags[CICP]);
    if (!profile) {
        profile = embedded_profile(tags[ICCP], grey);
    }
    if (!profile && !srgb) {
        profile = gamma_profile(tags[GAMA], tags[CHRM]);
    }
    return profile;
}

/* It converts the pixels of an image in place, and leaves their alpha alone. A grey profile reads
 * only red. Little CMS's shortcuts are exact enough only for colours of 8 bits. */
static cmsHTRANSFORM transform_from(cmsHPROFILE profile, int sample_bytes) {
    const cmsUInt32Number samples = sample_bytes == 1 ? BYTES_SH(1) : BYTES_SH(2) | ENDIAN16_SH(1);
    const cmsUInt32Number rgba = COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | samples;
    const cmsUInt32Number red = COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | samples;
    const bool grey = cmsGetColorSpace(profile) == cmsSigGrayData;
    cmsHPROFILE srgb = checked(cmsCreate_sRGBProfile());
    cmsHTRANSFORM transform =
        cmsCreateTransform(profile, grey ? red : rgba, srgb, rgba, INTENT_RELATIVE_COLORIMETRIC,
                           grey || sample_bytes == 2 ? cmsFLAGS_NOOPTIMIZE : 0);
    cmsCloseProfile(srgb);
    return transform;
}

/* Whether a transform changes no colour by more than rounding does. */
static bool keeps_colours(cmsHTRANSFORM transform, const image *picture) {
    const int width = picture->sample_bytes;
    for (int probe = 0; probe < PROBE_LEVELS * PROBE_LEVELS * PROBE_LEVELS; probe++) {
        uint8_t before[8] = {0};
        uint8_t after[8] = {0};
        for (int channel = 0, rest = probe; channel < 3; channel++) {
            memset(&before[(size_t)channel * width], rest % PROBE_LEVELS * 255 / (PROBE_LEVELS - 1),
                   (size_t)width);
            rest /= picture->grey ? 1 : PROBE_LEVELS;
        }
        cmsDoTransform(transform, before, after, 1);
        for (int at = 0; at < 3 * width; at += width) {
            if (abs(after[at] - before[at]) > SRGB_TOLERANCE) {
                return false;
            }
        }
    }
    return true;
}

/* NULL if the pixels are sRGB as they are. */
static cmsHTRANSFORM transform_for(const char *name, const image_chunk *tags,
                                   const image *picture) {
    errno = 0;
    cmsHPROFILE profile = tagged_profile(name, tags, picture->grey);
    cmsHTRANSFORM transform = profile ? transform_from(profile, picture->sample_bytes) : NULL;
    cmsCloseProfile(profile);
    if (errno == ENOMEM) { /* Little CMS does not tell that from a damaged profile */
        check(GRIDFIT_ERROR_MEMORY);
    }
    if (transform && keeps_colours(transform, picture)) {
        cmsDeleteTransform(transform);
        return NULL;
    }
    return transform;
}

/* A folder's sprites have few sets of tags. Any further ones take turns in the last place. */
#define MOST_KEPT_TRANSFORMS 16

typedef struct kept_transform {
    image_chunk tags[TAGS];
    int sample_bytes;
    bool grey;
    cmsHTRANSFORM transform;
} kept_transform;

struct colour_cache {
    kept_transform kept[MOST_KEPT_TRANSFORMS];
    size_t count;
};

colour_cache *colour_cache_create(void) {
    return allocate(1, sizeof(colour_cache));
}

static void drop_last(colour_cache *cache) {
    cmsHTRANSFORM transform = cache->kept[--cache->count].transform;
    if (transform) {
        cmsDeleteTransform(transform);
    }
}

void colour_cache_free(colour_cache *cache) {
    while (cache->count > 0) {
        drop_last(cache);
    }
    free(cache);
}

static bool serves(const kept_transform *kept, const image_chunk *tags, const image *picture) {
    for (int i = 0; i < TAGS; i++) {
        if (kept->tags[i].length != tags[i].length ||
            (tags[i].length && memcmp(kept->tags[i].bytes, tags[i].bytes, tags[i].length) != 0)) {
            return false;
        }
    }
    return kept->sample_bytes == picture->sample_bytes && kept->grey == picture->grey;
}

static cmsHTRANSFORM kept_transform_for(colour_cache *cache, const char *name,
                                        const image_chunk *tags, const image *picture) {
    for (size_t i = 0; i < cache->count; i++) {
        if (serves(&cache->kept[i], tags, picture)) {
            return cache->kept[i].transform;
        }
    }
    if (cache->count == MOST_KEPT_TRANSFORMS) {
        drop_last(cache);
    }
    kept_transform *entry = &cache->kept[cache->count++];
    *entry = (kept_transform){.sample_bytes = picture->sample_bytes,
                              .grey = picture->grey,
                              .transform = transform_for(name, tags, picture)};
    memcpy(entry->tags, tags, sizeof entry->tags);
    return entry->transform;
}

image colour_read(colour_cache *cache, const char *name, const char *bytes, size_t length) {
    const image picture = image_read(name, bytes, length, true, 0);
    if (image_is_turned(bytes, length)) {
        fail("%s: its Exif data has viewers turn or mirror it; save it as it is to be drawn", name);
    }
    image_chunk tags[TAGS];
    for (int i = 0; i < TAGS; i++) {
        tags[i] = image_find_chunk(bytes, length, tag_types[i]);
    }
    cmsHTRANSFORM transform = kept_transform_for(cache, name, tags, &picture);
    const size_t stride = (size_t)picture.cols * 4 * picture.sample_bytes;
    for (int32_t row = 0; transform && row < picture.rows; row++) {
        uint8_t *pixels = picture.pixels + row * stride;
        cmsDoTransform(transform, pixels, pixels, (cmsUInt32Number)picture.cols);
    }
    return picture;
}
