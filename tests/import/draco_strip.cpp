#include "import/draco_strip.h"

#include <draco/compression/encode.h>
#include <vector>

GBytes *test_draco_mesh(guint vertex_count, const guint *corners, guint corner_count)
{
    draco::Mesh mesh;
    mesh.set_num_points(vertex_count);
    draco::GeometryAttribute layout;
    layout.Init(draco::GeometryAttribute::POSITION, nullptr, 3, draco::DT_FLOAT32, false, sizeof(float[3]),
                0);
    draco::PointAttribute *positions = mesh.attribute(mesh.AddAttribute(layout, true, vertex_count));
    for (guint i = 0; i < vertex_count; i++) {
        const float place[] = {static_cast<float>(i), static_cast<float>(i % 2), 0};
        positions->SetAttributeValue(draco::AttributeValueIndex(i), place);
    }
    for (const guint *face = corners; face < corners + corner_count; face += 3)
        mesh.AddFace({draco::PointIndex(face[0]), draco::PointIndex(face[1]), draco::PointIndex(face[2])});
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer buffer;
    return encoder.EncodeMeshToBuffer(mesh, &buffer).ok() ? g_bytes_new(buffer.data(), buffer.size())
                                                          : nullptr;
}

GBytes *test_draco_strip(guint vertex_count)
{
    std::vector<guint> corners;
    for (guint i = 2; i < vertex_count; i++)
        corners.insert(corners.end(), {i - 2, i - 1, i});
    return test_draco_mesh(vertex_count, corners.data(), static_cast<guint>(corners.size()));
}
