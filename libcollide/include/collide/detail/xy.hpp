// The kernels' vector. Unlike Eigen's it holds SIMD lanes as well as doubles, is trivially
// copyable, and never fuses a multiply with an add, so every CPU gives the same bits.
#pragma once

namespace collide::detail {

template <class Number>
struct XyOf {
    Number x;
    Number y;

    friend XyOf operator+(const XyOf& a, const XyOf& b) { return {a.x + b.x, a.y + b.y}; }
    friend XyOf operator-(const XyOf& a, const XyOf& b) { return {a.x - b.x, a.y - b.y}; }
    friend XyOf operator-(const XyOf& a) { return {-a.x, -a.y}; }
    friend XyOf operator*(const XyOf& a, const Number& k) { return {a.x * k, a.y * k}; }
    friend XyOf operator/(const XyOf& a, const Number& k) { return {a.x / k, a.y / k}; }
    friend bool operator==(const XyOf& a, const XyOf& b) { return a.x == b.x && a.y == b.y; }
    friend Number dot(const XyOf& a, const XyOf& b) { return a.x * b.x + a.y * b.y; }
    friend Number cross(const XyOf& a, const XyOf& b) { return a.x * b.y - a.y * b.x; }

    /// `a` turned a quarter turn, from +x towards +y.
    friend XyOf perp(const XyOf& a) { return {-a.y, a.x}; }
};

using Xy = XyOf<double>;

}  // namespace collide::detail
