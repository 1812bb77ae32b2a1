#include "box2d.hpp"

#include <box2d/b2_distance.h>
#include <box2d/b2_time_of_impact.h>
#include <box2d/box2d.h>

#include <array>
#include <memory>

namespace bench::box2d {
namespace {

b2Vec2 theirs(const Vec2& v) { return {static_cast<float>(v.x()), static_cast<float>(v.y())}; }
Vec2 ours(const b2Vec2& v) { return {v.x, v.y}; }
b2Transform placed(const b2Vec2& position) { return {position, b2Rot(0)}; }

// Holds the vertices that proxies point to, back to back.
class Vertices {
public:
    explicit Vertices(std::size_t shapes) { points_.reserve(shapes * b2_maxPolygonVertices); }

    b2DistanceProxy proxy(const Entity& entity) {
        const std::size_t first = points_.size();
        for (const Vec2& vertex : entity.vertices()) {
            points_.push_back(theirs(vertex - entity.pivot()));
        }
        b2DistanceProxy proxy;
        proxy.Set(&points_[first], static_cast<int>(points_.size() - first),
                  static_cast<float>(entity.radius()));
        return proxy;
    }

private:
    std::vector<b2Vec2> points_;
};

b2ShapeCastInput cast_input(const Pair& pair, Vertices& vertices) {
    return {vertices.proxy(pair.target), vertices.proxy(pair.mover),
            placed(theirs(pair.target.pivot())), placed(theirs(pair.mover.pivot())),
            theirs(pair.mover.velocity())};
}

b2TOIInput impact_input(const Pair& pair, Vertices& vertices) {
    const auto path = [](const Entity& entity) {
        return b2Sweep{.localCenter = {0, 0},
                       .c0 = theirs(entity.pivot()),
                       .c = theirs(entity.pivot() + entity.velocity()),
                       .a0 = 0,
                       .a = static_cast<float>(entity.spin()),
                       .alpha0 = 0};
    };
    return {vertices.proxy(pair.target), vertices.proxy(pair.mover), path(pair.target),
            path(pair.mover), 1};
}

double checksum(const b2ShapeCastOutput& hit) {
    return bench::checksum(hit.lambda, ours(hit.normal), ours(hit.point));
}

template <class Input, class Ask>
Contender on_pairs(const std::vector<Pair>& pairs, Input (*convert)(const Pair&, Vertices&),
                   Ask ask) {
    const auto vertices = std::make_shared<Vertices>(2 * pairs.size());
    const auto inputs = std::make_shared<std::vector<Input>>();
    for (const Pair& pair : pairs) {
        inputs->push_back(convert(pair, *vertices));
    }
    return {[vertices, inputs, pass = over(*inputs, ask)] { return pass(); }, name};
}

using Corners = std::array<b2Vec2, 4>;

// The callback of one cast. The tree fixes the names of its methods.
struct Search {
    const b2DynamicTree* tree;
    b2ShapeCastInput input;
    std::optional<b2ShapeCastOutput> first{};

    bool QueryCallback(int leaf) {  // NOLINT(readability-identifier-naming)
        input.proxyA.Set(static_cast<const Corners*>(tree->GetUserData(leaf))->data(), 4, 0);
        b2ShapeCastOutput hit;
        if (b2ShapeCast(&hit, &input) && (!first || hit.lambda < first->lambda)) {
            first = hit;
        }
        return true;
    }

    // NOLINTNEXTLINE(readability-identifier-naming)
    float RayCastCallback(const b2RayCastInput& ray, int leaf) {
        QueryCallback(leaf);
        return first ? first->lambda : ray.maxFraction;
    }
};

class Index {
public:
    Index(const std::vector<Entity>& rects, Reach reach) : reach_(reach) {
        // A ray finds all that a circle can hit only if the boxes are grown by its radius.
        const Vec2 padding = Vec2::Constant(reach == Reach::far ? cast_radius : 0);
        rects_.reserve(rects.size());
        for (const Entity& rect : rects) {
            const auto [low, high] = rect.bounds();
            rects_.push_back({theirs(low), theirs({high.x(), low.y()}), theirs(high),
                              theirs({low.x(), high.y()})});
            tree_.CreateProxy({theirs(low - padding), theirs(high + padding)}, &rects_.back());
        }
    }

    [[nodiscard]] double cast(const Entity& circle) const {
        const b2Vec2 from = theirs(circle.position());
        const b2Vec2 motion = theirs(circle.velocity());
        const b2Vec2 to = from + motion;
        Search search{&tree_, {{}, {}, placed({0, 0}), placed({0, 0}), motion}};
        search.input.proxyB.Set(&from, 1, cast_radius);
        if (reach_ == Reach::far) {
            tree_.RayCast(&search, {from, to, 1});
        } else {
            const b2Vec2 radius(cast_radius, cast_radius);
            tree_.Query(&search, {b2Min(from, to) - radius, b2Max(from, to) + radius});
        }
        return search.first ? checksum(*search.first) : 0;
    }

private:
    Reach reach_;
    std::vector<Corners> rects_;
    b2DynamicTree tree_;
};

b2Body* add_elastic(b2World& world, const b2BodyDef& definition, const b2Shape& shape) {
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = 1;
    fixture.friction = 0;
    fixture.restitution = 1;
    fixture.restitutionThreshold = 0;
    b2Body* body = world.CreateBody(&definition);
    body->CreateFixture(&fixture);
    return body;
}

}  // namespace

Contender shape_casts(const std::vector<Pair>& pairs) {
    return on_pairs(pairs, cast_input, [](const b2ShapeCastInput& input) {
        b2ShapeCastOutput hit;
        return b2ShapeCast(&hit, &input) ? checksum(hit) : 0;
    });
}

Contender times_of_impact(const std::vector<Pair>& pairs) {
    return on_pairs(pairs, impact_input, [](const b2TOIInput& input) {
        b2TOIOutput hit{};
        b2TimeOfImpact(&hit, &input);
        return hit.state == b2TOIOutput::e_touching ? hit.t : 0;
    });
}

std::optional<collide::Collision> sweep(const Pair& pair) {
    Vertices vertices(2);
    const b2ShapeCastInput input = cast_input(pair, vertices);
    b2ShapeCastOutput hit;
    if (!b2ShapeCast(&hit, &input)) {
        return std::nullopt;
    }
    return collide::Collision{
        .time = hit.lambda, .normal = ours(hit.normal), .point = ours(hit.point)};
}

Caster index(const std::vector<Entity>& rects, Reach reach) {
    return [tree = std::make_shared<Index>(rects, reach)](const std::vector<Entity>& circles) {
        return over(circles, [&](const Entity& circle) { return tree->cast(circle); })();
    };
}

BallPit ball_pit(const std::vector<Entity>& balls, double side) {
    const auto world = std::make_shared<b2World>(b2Vec2(0, 0));
    world->SetContinuousPhysics(false);
    for (const Entity& wall : walls_round(side)) {
        const b2Vec2 half = theirs(wall.size() / 2);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, theirs(wall.pivot()), 0);
        add_elastic(*world, {}, shape);
    }
    std::vector<const b2Body*> bodies;
    for (const Entity& ball : balls) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        definition.position = theirs(ball.position());
        definition.linearVelocity = theirs(ball.velocity());
        b2CircleShape shape;
        shape.m_radius = static_cast<float>(ball.radius());
        bodies.push_back(add_elastic(*world, definition, shape));
    }
    return {[world] { world->Step(static_cast<float>(frame), 8, 3); },
            [world, bodies] {
                std::vector<Entity> now;
                now.reserve(bodies.size());
                for (const b2Body* body : bodies) {
                    now.push_back(collide::point(ours(body->GetPosition()))
                                      .moving(ours(body->GetLinearVelocity())));
                }
                return now;
            }};
}

}  // namespace bench::box2d
