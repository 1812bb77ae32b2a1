#include "chipmunk.hpp"

#include <chipmunk/chipmunk.h>

#include <cmath>
#include <memory>

namespace bench::chipmunk {
namespace {

template <class Object, void (*Free)(Object*)>
using Owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;
using OwnedBody = Owned<cpBody, cpBodyFree>;
using OwnedShape = Owned<cpShape, cpShapeFree>;
using OwnedIndex = Owned<cpSpatialIndex, cpSpatialIndexFree>;

cpVect theirs(const Vec2& v) { return {v.x(), v.y()}; }
Vec2 ours(cpVect v) { return {v.x, v.y}; }

// Circles and rects on one static body.
class Scenery {
public:
    cpShape* add(const Entity& entity) {
        if (entity.kind() == collide::Kind::circle) {
            shapes_.emplace_back(
                cpCircleShapeNew(body_.get(), entity.radius(), theirs(entity.position())));
        } else {
            const auto [low, high] = entity.bounds();
            shapes_.emplace_back(
                cpBoxShapeNew2(body_.get(), {low.x(), low.y(), high.x(), high.y()}, 0));
        }
        cpShapeCacheBB(shapes_.back().get());
        return shapes_.back().get();
    }

private:
    OwnedBody body_{cpBodyNewStatic()};
    std::vector<OwnedShape> shapes_;
};

struct Shot {
    explicit Shot(const Entity& mover)
        : from(theirs(mover.position())),
          to(theirs(mover.position() + mover.velocity())),
          radius(mover.radius()) {}

    bool hits(const cpShape* shape, cpSegmentQueryInfo& hit) const {
        return cpShapeSegmentQuery(shape, from, to, radius, &hit) != 0;
    }

    cpVect from;
    cpVect to;
    double radius;
};

double checksum(const cpSegmentQueryInfo& hit) {
    return bench::checksum(hit.alpha, ours(hit.normal), ours(hit.point));
}

// Keeps the earliest hit in `first`, and returns its time for the tree to prune by.
double try_leaf(void* shot, void* shape, void* first) {
    auto& earliest = *static_cast<cpSegmentQueryInfo*>(first);
    cpSegmentQueryInfo hit;
    if (static_cast<const Shot*>(shot)->hits(static_cast<const cpShape*>(shape), hit) &&
        hit.alpha < earliest.alpha) {
        earliest = hit;
    }
    return earliest.alpha;
}

cpBB plain_box(void* shape) { return cpShapeGetBB(static_cast<const cpShape*>(shape)); }

// A ray finds all that a circle can hit only if the boxes are grown by its radius.
cpBB padded_box(void* shape) {
    const cpBB box = plain_box(shape);
    return {box.l - cast_radius, box.b - cast_radius, box.r + cast_radius, box.t + cast_radius};
}

class Index {
public:
    Index(const std::vector<Entity>& rects, Reach reach)
        : reach_(reach),
          tree_(cpBBTreeNew(reach == Reach::far ? padded_box : plain_box, nullptr)),
          movers_(cpBBTreeNew(plain_box, tree_.get())) {
        cpHashValue id = 0;
        for (const Entity& rect : rects) {
            cpSpatialIndexInsert(tree_.get(), scenery_.add(rect), id++);
        }
        cpBBTreeOptimize(tree_.get());
    }

    [[nodiscard]] double cast(const Entity& circle) const {
        Shot shot(circle);
        cpSegmentQueryInfo first{nullptr, {}, {}, 1};
        if (reach_ == Reach::far) {
            cpSpatialIndexSegmentQuery(tree_.get(), &shot, shot.from, shot.to, 1, try_leaf, &first);
        } else {
            const cpBB path = cpBBMerge(cpBBNewForCircle(shot.from, shot.radius),
                                        cpBBNewForCircle(shot.to, shot.radius));
            const auto visit = [](void* mover, void* shape, cpCollisionID id, void* earliest) {
                try_leaf(mover, shape, earliest);
                return id;
            };
            cpSpatialIndexQuery(tree_.get(), &shot, path, visit, &first);
        }
        return first.shape != nullptr ? checksum(first) : 0;
    }

private:
    Reach reach_;
    Scenery scenery_;
    OwnedIndex tree_;
    OwnedIndex movers_;  // empty: as in a space, it stops `tree_` from pairing its own leaves
};

struct Space {
    Scenery walls;
    std::vector<OwnedBody> bodies;
    std::vector<OwnedShape> shapes;
    Owned<cpSpace, cpSpaceFree> space{cpSpaceNew()};  // last, as freeing it reads the bodies
};

}  // namespace

Contender segment_queries(const std::vector<Pair>& pairs) {
    using Query = std::pair<Shot, const cpShape*>;
    const auto scenery = std::make_shared<Scenery>();
    const auto queries = std::make_shared<std::vector<Query>>();
    for (const Pair& pair : pairs) {
        queries->emplace_back(Shot(pair.mover), scenery->add(pair.target));
    }
    const auto pass = over(*queries, [](const Query& query) {
        cpSegmentQueryInfo hit;
        return query.first.hits(query.second, hit) ? checksum(hit) : 0;
    });
    return {[scenery, queries, pass] { return pass(); }, name};
}

std::optional<collide::Collision> sweep(const Pair& pair) {
    Scenery scenery;
    cpSegmentQueryInfo hit;
    if (!Shot(pair.mover).hits(scenery.add(pair.target), hit)) {
        return std::nullopt;
    }
    return collide::Collision{
        .time = hit.alpha, .normal = ours(hit.normal), .point = ours(hit.point)};
}

Caster index(const std::vector<Entity>& rects, Reach reach) {
    return [tree = std::make_shared<Index>(rects, reach)](const std::vector<Entity>& circles) {
        return over(circles, [&](const Entity& circle) { return tree->cast(circle); })();
    };
}

BallPit ball_pit(const std::vector<Entity>& balls, double side) {
    const auto pit = std::make_shared<Space>();
    cpSpace* space = pit->space.get();
    for (const Entity& wall : walls_round(side)) {
        cpShapeSetElasticity(cpSpaceAddShape(space, pit->walls.add(wall)), 1);
    }
    for (const Entity& ball : balls) {
        cpBody* body = pit->bodies.emplace_back(cpBodyNew(1, INFINITY)).get();
        cpBodySetPosition(cpSpaceAddBody(space, body), theirs(ball.position()));
        cpBodySetVelocity(body, theirs(ball.velocity()));
        cpShape* shape = pit->shapes.emplace_back(cpCircleShapeNew(body, ball.radius(), {})).get();
        cpShapeSetElasticity(cpSpaceAddShape(space, shape), 1);
    }
    return {[pit] { cpSpaceStep(pit->space.get(), frame); },
            [pit] {
                std::vector<Entity> now;
                now.reserve(pit->bodies.size());
                for (const OwnedBody& body : pit->bodies) {
                    now.push_back(collide::point(ours(cpBodyGetPosition(body.get())))
                                      .moving(ours(cpBodyGetVelocity(body.get()))));
                }
                return now;
            }};
}

}  // namespace bench::chipmunk
