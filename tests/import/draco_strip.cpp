#include "import/draco_strip.h"

#include <draco/compression/encode.h>

GBytes *test_draco_strip(guint vertex_count)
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
        if (i >= 2)
            mesh.AddFace({draco::PointIndex(i - 2), draco::PointIndex(i - 1), draco::PointIndex(i)});
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer buffer;
    return encoder.EncodeMeshToBuffer(mesh, &buffer).ok() ? g_bytes_new(buffer.data(), buffer.size())
                                                          : nullptr;
}
