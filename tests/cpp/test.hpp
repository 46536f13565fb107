// What the C++ tests share.
#ifndef CPP_TEST_HPP
#define CPP_TEST_HPP

#include <map>
#include <sstream>
#include <unordered_map>

#include <gridfit/gridfit.hpp>

// Last, since cmocka's macros take names that the standard library uses.
extern "C" {
#include "support/test.h"
}

// Variadic, so that braces may hold commas.
#define EXPECT(...) assert_true(static_cast<bool>(__VA_ARGS__))

// What a call throws, which must be a Thrown.
template <class Thrown, class Call> std::optional<Thrown> thrown_by(Call call) {
    try {
        call();
    } catch (const Thrown &thrown) {
        return thrown;
    }
    return std::nullopt;
}

template <class Call> gridfit_status status_of(Call call) {
    const auto error = thrown_by<gridfit::Error>(call);
    return error ? error->status() : GRIDFIT_OK;
}
#define THROWS(status, ...) assert_int_equal(status_of([&] { (void)(__VA_ARGS__); }), status)

inline gridfit::Shape art(std::string_view text) {
    return gridfit::Shape::parse(text);
}

using Bytes = std::vector<std::vector<uint8_t>>;

#endif
