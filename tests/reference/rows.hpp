// Shapes laid out for the batch calls, and the bit-for-bit comparison of their answers.
#pragma once

#include <array>
#include <bit>
#include <collide/batch.hpp>
#include <vector>

#include "spec.hpp"

namespace reference {

class Rows {
public:
    static bool fits(const Spec& spec) {
        return spec.form <= Form::rect && spec.acceleration == Xy{} && spec.spin == 0;
    }

    void add(const Spec& spec) {
        const std::array row{spec.position.x, spec.position.y, spec.extent.x,  spec.extent.y,
                             spec.radius,     spec.velocity.x, spec.velocity.y};
        for (std::size_t i = 0; i < row.size(); ++i) {
            columns_.at(i).push_back(row.at(i));
        }
    }

    [[nodiscard]] collide::Batch batch() const {
        const auto& [x, y, w, h, radius, xv, yv] = columns_;
        return {x, y, w, h, radius, xv, yv};
    }

private:
    std::array<std::vector<double>, 7> columns_;
};

inline bool same_bits(const collide::Collision& a, const collide::Collision& b) {
    const auto bits = [](const collide::Collision& hit) {
        return std::bit_cast<std::array<std::uint64_t, 12>>(
            std::array{hit.time, hit.depth, hit.normal.x(), hit.normal.y(), hit.point.x(),
                       hit.point.y(), hit.velocity_a.x(), hit.velocity_a.y(), hit.velocity_b.x(),
                       hit.velocity_b.y(), hit.spin_velocity.x(), hit.spin_velocity.y()});
    };
    return bits(a) == bits(b) && a.axis == b.axis;
}

inline bool same_bits(const collide::BatchHits& hits, std::size_t row,
                      const std::optional<collide::Collision>& single) {
    const collide::Collision expected = single.value_or(collide::Collision{.time = HUGE_VAL});
    collide::Collision found = expected;
    found.time = hits.time()[row];
    found.depth = hits.depth()[row];
    found.normal = {hits.normal_x()[row], hits.normal_y()[row]};
    found.point = {hits.point_x()[row], hits.point_y()[row]};
    return same_bits(found, expected);
}

}  // namespace reference
