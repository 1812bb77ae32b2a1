#include "pair/landing.hpp"

#include "pair/separation.hpp"

namespace collide::detail {

[[gnu::noinline]] double backed_off_time(const Fields& a, const Fields& b, double time) {
    const auto landed = [](Fields shape, double when) {
        shape.spin = 0;
        advance(shape, when);
        return shape;
    };
    // Shares of the tolerance: the first leaves room for the next sweep.
    for (const double share : {0.5, 1.0}) {
        for (double back = 0; back < 0x1p-20; back = std::max(2 * back, 0x1p-52)) {
            const double earlier = time - time * back;
            const Fields one = landed(a, earlier);
            const Fields other = landed(b, earlier);
            if (!overlap(one, other, share * tolerance(one, other))) {
                return earlier;
            }
        }
    }
    return time;
}

}  // namespace collide::detail
