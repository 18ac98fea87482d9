#include "demo/shape.h"

static int ring_count(const RgsLoft *loft)
{
    int count = 0;
    while (count < RGS_LOFT_MOST_RINGS && loft->rings[count].width > 0)
        count++;
    return count;
}

// Past each end the cage shrinks to a point and then turns inside out, which closes the shape smoothly.
static void add_cage_ring(RgsRing *sum, const RgsLoft *loft, int count, int index, float weight)
{
    const int inside = index < 0 ? 0 : index >= count ? count - 1 : index;
    const RgsRing *ring = &loft->rings[inside];
    const float size = weight * (float)(1 - abs(index - inside));
    sum->y += weight * ring->y;
    sum->z += weight * ring->z;
    sum->width += size * ring->width;
    sum->depth += size * ring->depth;
    sum->side_rise += size * ring->side_rise;
    sum->front_rise += size * ring->front_rise;
}

static RgsRing ball_section(RgsRing ring, float along)
{
    ring.y -= ring.depth * cosf(GLM_PIf * along);
    ring.width *= sinf(GLM_PIf * along);
    ring.depth *= sinf(GLM_PIf * along);
    return ring;
}

static RgsRing section(const RgsLoft *loft, float along)
{
    const int count = ring_count(loft);
    if (count == 1)
        return ball_section(loft->rings[0], along);
    const float place = along * (float)(count + 1);
    const int span = (int)fminf(place, (float)count);
    const float t = place - (float)span;
    const float s = 1 - t;
    const float weights[] = {s * s * s, 4 - 3 * t * t * (1 + s), 4 - 3 * s * s * (1 + t), t * t * t};
    RgsRing sum = {0};
    for (int i = 0; i < 4; i++)
        add_cage_ring(&sum, loft, count, span - 2 + i, weights[i] / 6);
    return sum;
}

// The sine and cosine of the angle, pushed out to a superellipse.
static vec2s outline(float squareness, float angle)
{
    const float exponent = 2 + squareness;
    const vec2s circle = {{sinf(angle), cosf(angle)}};
    const float length =
        powf(powf(fabsf(circle.x), exponent) + powf(fabsf(circle.y), exponent), 1 / exponent);
    return glms_vec2_divs(circle, length);
}

vec3s rgs_loft_point(const RgsLoft *loft, float along, float angle)
{
    const RgsRing ring = section(loft, along);
    const vec2s around = outline(loft->squareness, angle);
    const float y = ring.y + ring.side_rise * around.x + ring.front_rise * around.y;
    return (vec3s){{ring.width * around.x, y, ring.z + ring.depth * around.y}};
}

static float along_at_height(const RgsLoft *loft, float y)
{
    float along = 0.5F;
    for (int halving = 2; halving < 24; halving++)
        along += ldexpf(section(loft, along).y < y ? 1 : -1, -halving);
    return along;
}

vec3s rgs_plate_point(const RgsPlate *plate, const RgsLoft *loft, float along, float angle)
{
    // Rows crowd toward the rim, where the plate curves down into the loft.
    const float radius = cosf(GLM_PI_2f * along);
    const float rise = plate->rise * (1 - powf(1 - along, 6));
    const vec2s flat = glms_vec2_scale(outline(plate->squareness, angle), radius);
    const float x = plate->width * flat.x;
    const float y = plate->y - plate->height * flat.y + plate->slant * x - plate->arch * flat.x * flat.x;
    const float level = along_at_height(loft, y);
    const float bearing = (plate->x + x) / section(loft, level).width;
    const vec3s outward = {{sinf(bearing), 0, cosf(bearing)}};
    return glms_vec3_muladds(outward, rise - 0.5F, rgs_loft_point(loft, level, bearing));
}
