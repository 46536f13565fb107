#include "support/parsing.h"

static char notices[8192];

const char *last_notices(void) {
    return notices;
}

static void keep_notice(void *user, const gridfit_error *notice) {
    snprintf((char *)user + strlen(user), 320, "%s\n", describe_error(notice));
}

gridfit_read_options keeping_notices(const gridfit_read_options *options) {
    gridfit_read_options own = options ? *options : GRIDFIT_READ_OPTIONS();
    own.notice = keep_notice;
    own.user = notices;
    notices[0] = '\0';
    return own;
}

/* Appends text with `/` between its rows. */
static void append_rows(char *to, const char *rows) {
    to += strlen(to);
    for (; rows[1]; rows++) {
        *to++ = (char)(*rows == '\n' ? '/' : *rows);
    }
    *to = '\0';
}

static void append_heading(char *to, const gridfit_set *set, size_t index) {
    const gridfit_piece piece = gridfit_set_pieces(set)[index];
    const char *name = gridfit_set_name(set, index);
    to += strlen(to);
    to += snprintf(to, 128, "%s%s", index ? " " : "", name);
    if (piece.least != 1 || piece.most != 1) {
        to += sprintf(to, "*%u", (unsigned)piece.least);
    }
    if (piece.most != piece.least) {
        to += piece.most == GRIDFIT_UNLIMITED ? sprintf(to, "+")
                                              : sprintf(to, "-%u", (unsigned)piece.most);
    }
    if (gridfit_set_values(set)[index]) {
        to += sprintf(to, "$%lld", (long long)gridfit_set_values(set)[index]);
    }
    if (piece.allow) {
        to += sprintf(to, "@%X", (unsigned)piece.allow >> 8);
    }
    sprintf(to, "%s", *name ? "=" : "");
}

const char *describe_pieces(const char *text, size_t length, const gridfit_read_options *options) {
    static char result[4096];
    const gridfit_read_options own = keeping_notices(options);
    gridfit_set *set = NULL;
    gridfit_error error;
    result[0] = '\0';
    if (gridfit_set_parse(text, length, &own, &set, &error) != GRIDFIT_OK) {
        assert_null(set);
        return describe_error(&error);
    }
    for (size_t i = 0; i < gridfit_set_count(set); i++) {
        char rows[256];
        append_heading(result, set, i);
        gridfit_shape_text(gridfit_set_pieces(set)[i].shape, rows, sizeof rows);
        append_rows(result, rows);
    }
    gridfit_set_free(set);
    return result;
}

const char *read_board(const char *text, const gridfit_read_options *options) {
    static char result[256];
    const gridfit_read_options own = keeping_notices(options);
    gridfit_board *board = NULL;
    gridfit_error error;
    char rows[256];
    if (gridfit_board_parse(text, strlen(text), &own, &board, &error) != GRIDFIT_OK) {
        return describe_error(&error);
    }
    result[0] = '\0';
    gridfit_board_text(board, rows, sizeof rows);
    append_rows(result, rows);
    gridfit_board_free(board);
    return result;
}
