// The options of `add` and of a body's `set`.
#pragma once

#include "changes.hpp"
#include "world.hpp"

namespace binding {

inline constexpr std::array<std::string_view, 3> body_type_names{"static", "kinematic", "dynamic"};

class OptionChanges {
public:
    OptionChanges(pTHX_ Arguments& arguments) {
        const auto read = [&](const char* name, auto& option, const auto& convert) {
            if (const Field field = arguments.get(aTHX_ name); field.defined()) {
                option = convert(field);
                any_ = true;
            }
        };
        const auto as_bits = [&](Field field) { return bits(aTHX_ field); };
        const auto as_number = [&](Field field) { return any_number(aTHX_ field); };
        read("type", type_, [&](Field field) {
            return choice<collide::BodyType>(aTHX_ field, body_type_names,
                                             "'static', 'kinematic' or 'dynamic'");
        });
        read("layer", layer_, as_bits);
        read("mask", mask_, as_bits);
        read("mass", mass_, as_number);
        read("elasticity", elasticity_, as_number);
        read("friction", friction_, as_number);

        // For these three, undef is a value.
        if (const Field sensor = arguments.get(aTHX_ "sensor"); sensor.given()) {
            sensor_ = flag(aTHX_ sensor);
            any_ = true;
        }
        if (const Field one_way = arguments.get(aTHX_ "one_way"); one_way.given()) {
            one_way_.emplace(one_way.defined() ? std::optional(vector(aTHX_ one_way))
                                               : std::nullopt);
            any_ = true;
        }
        if (const Field data = arguments.get(aTHX_ "data"); data.given()) {
            data_ = sv_mortalcopy(data.value);
        }
    }

    /// Whether anything but the data changes.
    [[nodiscard]] bool any() const { return any_; }

    /// A temporary copy of the data given, or null.
    [[nodiscard]] SV* data() const { return data_; }

    [[nodiscard]] collide::BodyOptions applied_to(collide::BodyOptions options) const {
        options.type = type_.value_or(options.type);
        options.layer = layer_.value_or(options.layer);
        options.mask = mask_.value_or(options.mask);
        options.sensor = sensor_.value_or(options.sensor);
        options.one_way = one_way_.value_or(options.one_way);
        options.mass = mass_.value_or(options.mass);
        options.elasticity = elasticity_.value_or(options.elasticity);
        options.friction = friction_.value_or(options.friction);
        return options;
    }

private:
    std::optional<collide::BodyType> type_;
    std::optional<std::uint32_t> layer_;
    std::optional<std::uint32_t> mask_;
    std::optional<bool> sensor_;
    std::optional<std::optional<Vec2>> one_way_;
    std::optional<double> mass_;
    std::optional<double> elasticity_;
    std::optional<double> friction_;
    SV* data_ = nullptr;
    bool any_ = false;
};

inline collide::BodyOptions options_of(pTHX_ Object<BodyData> body) {
    const collide::World& world = world_of(aTHX_ body)->world;
    return guarded(aTHX_[&] { return world.options(body->handle); });
}

/// Changes a body's entity, its options or both. If either is refused, neither changes.
inline void change_body(WorldData& owner, collide::Body body, const Entity* replacement,
                        const Changes& changes, const OptionChanges& option_changes) {
    owner.require_changeable();
    collide::World& world = owner.world;
    if (replacement == nullptr && !changes.any()) {
        world.set_options(body, option_changes.applied_to(world.options(body)));
        return;
    }
    const Entity entity =
        changes.applied_to(replacement != nullptr ? *replacement : world.entity(body));
    if (option_changes.any()) {
        world.set_options(body, option_changes.applied_to(world.options(body)));
    }
    world.set(body, entity);
}

}  // namespace binding
