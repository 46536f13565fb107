// libgridfit for C++17, in namespace gridfit. Each call forwards to a C function, whose comment is
// its contract.
//
// - Answers are values. No fit is an empty std::optional, or false.
// - Errors throw gridfit::Error, or std::bad_alloc. So does a budget that ends a call which has no
//   partial answer to return.
// - What a callback throws stops the call, and is thrown again once the C code has returned.
// - get() gives the C object, which stays owned by the C++ one.
// - Everything is inline, so a program links only what it calls.
#ifndef GRIDFIT_HPP
#define GRIDFIT_HPP

#include "gridfit/cpp/base.hpp"
#include "gridfit/cpp/board.hpp"
#include "gridfit/cpp/find.hpp"
#include "gridfit/cpp/input.hpp"
#include "gridfit/cpp/layout.hpp"
#include "gridfit/cpp/pieces.hpp"
#include "gridfit/cpp/shape.hpp"
#include "gridfit/cpp/solve.hpp"
#include "gridfit/cpp/view.hpp"
#include "gridfit/cpp/window.hpp"

#endif
