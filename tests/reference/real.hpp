// Floats of 113 bits, and the little arithmetic that the reference needs on them.
#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <collide/detail/xy.hpp>

namespace reference {

#if LDBL_MANT_DIG >= 113
using Real = long double;
#else
using Real = __float128;
#endif

using collide::detail::Xy;
using Point = collide::detail::XyOf<Real>;

inline const Real infinity = HUGE_VAL;

inline Real absolute(Real x) { return x < 0 ? -x : x; }

/// The square root, or 0 for a negative number. One Newton step doubles the 64 bits of the guess.
inline Real root(Real x) {
    if (x <= 0) {
        return 0;
    }
    const Real guess = std::sqrt(static_cast<long double>(x));
    return (guess + x / guess) / 2;
}

inline Point exact(Xy v) { return {v.x, v.y}; }
inline Xy nearest(Point v) { return {static_cast<double>(v.x), static_cast<double>(v.y)}; }
inline Real length(Point v) { return root(dot(v, v)); }
inline Real largest(Point v) { return std::max(absolute(v.x), absolute(v.y)); }
inline Point unit(Point v) { return v / length(v); }

/// `v` turned by the angle whose cosine and sine are `turn`.
inline Point turned(Point v, Point turn) { return v * turn.x + perp(v) * turn.y; }

/// The cosine and sine: the series of exp(i angle / 2^k), squared k times.
inline Point direction(Real angle) {
    int halvings = 0;
    for (; absolute(angle) > 0x1p-5; ++halvings) {
        angle /= 2;
    }
    Point sum{1, 0};
    for (int term = 15; term > 0 && angle != 0; --term) {
        sum = Point{1, 0} + perp(sum) * (angle / term);
    }
    for (; halvings > 0; --halvings) {
        sum = turned(sum, sum);
    }
    return sum;
}

/// The point of the segment `from`-`to` that is closest to `p`.
inline Point foot(Point p, Point from, Point to) {
    const Point edge = to - from;
    const Real along = dot(p - from, edge);
    if (along <= 0) {
        return from;
    }
    return along >= dot(edge, edge) ? to : from + edge * (along / dot(edge, edge));
}

}  // namespace reference
