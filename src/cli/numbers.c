#include "numbers.h"

#include <ctype.h>
#include <errno.h>

bool parse_number(const char *text, uint64_t *value) {
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0;
}

bool parse_size(const char *text, int32_t *rows, int32_t *cols) {
    char *end = NULL;
    const long long high = strtoll(text, &end, 10);
    const size_t times = *end == 'x' || *end == 'X' ? 1 : strncmp(end, "×", 2) == 0 ? 2 : 0;
    if (!isdigit((unsigned char)*text) || times == 0 || !isdigit((unsigned char)end[times])) {
        return false;
    }
    const long long wide = strtoll(end + times, &end, 10);
    if (*end) {
        return false;
    }
    if (high < 1 || wide < 1 || high > GRIDFIT_MAX_SIDE || wide > GRIDFIT_MAX_SIDE ||
        high * wide > GRIDFIT_MAX_CELLS) {
        fail("%s is past the limits: 1 to %d a side, and %d cells", text, GRIDFIT_MAX_SIDE,
             GRIDFIT_MAX_CELLS);
    }
    *rows = (int32_t)high;
    *cols = (int32_t)wide;
    return true;
}

char *fixed_point_text(int64_t value, int32_t decimals) {
    int64_t unit = 1;
    for (; decimals > 0 && value % 10 == 0; decimals--) {
        value /= 10;
    }
    for (int32_t i = 0; i < decimals; i++) {
        unit *= 10;
    }
    return decimals == 0 ? text_of("%" PRId64, value)
                         : text_of("%s%lld.%0*lld", value < 0 ? "-" : "", llabs(value / unit),
                                   (int)decimals, llabs(value % unit));
}
