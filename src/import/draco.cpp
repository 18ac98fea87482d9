#include "import/draco.h"

#include "formats/helper_protocol.h"

#include <draco/compression/decode.h>
#include <vector>

namespace
{

template <typename Number> void add_numbers(GVariantBuilder *reply, const std::vector<Number> &numbers)
{
    g_variant_builder_add_value(reply, g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, numbers.data(),
                                                                 numbers.size() * sizeof(Number), 1));
}

void add_indices(GVariantBuilder *reply, const draco::Mesh &mesh)
{
    std::vector<uint32_t> indices;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex &corner : mesh.face(face))
            indices.push_back(corner.value());
    }
    add_numbers(reply, indices);
}

template <typename Number>
bool add_attribute(GVariantBuilder *reply, const draco::Mesh &mesh, uint32_t id, uint32_t width)
{
    const draco::PointAttribute *attribute = mesh.GetAttributeByUniqueId(id);
    std::vector<Number> values(size_t{mesh.num_points()} * width);
    for (draco::PointIndex point(0); attribute && point < mesh.num_points(); ++point) {
        if (!attribute->ConvertValue(attribute->mapped_index(point), static_cast<int8_t>(width),
                                     &values[size_t{point.value()} * width]))
            return false;
    }
    add_numbers(reply, values);
    return attribute != nullptr;
}

// By glTF's number for the component type.
auto adder_for(uint32_t type)
{
    switch (type) {
    case 5120:
        return add_attribute<int8_t>;
    case 5121:
        return add_attribute<uint8_t>;
    case 5122:
        return add_attribute<int16_t>;
    case 5123:
        return add_attribute<uint16_t>;
    case 5125:
        return add_attribute<uint32_t>;
    default:
        return add_attribute<float>;
    }
}

bool add_primitive(GVariantBuilder *reply, GVariant *packed, GVariantIter *attributes)
{
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(g_variant_get_data(packed)), g_variant_get_size(packed));
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok())
        return false;
    add_indices(reply, *decoded.value());
    for (uint32_t id = 0, type = 0, width = 0;
         g_variant_iter_next(attributes, "(uuu)", &id, &type, &width);) {
        if (!adder_for(type)(reply, *decoded.value(), id, width))
            return false;
    }
    return true;
}

} // namespace

GBytes *rgs_import_draco(GBytes *request)
{
    GVariantIter *primitives = g_variant_iter_new(
        g_variant_new_from_bytes(G_VARIANT_TYPE(RGS_HELPER_DRACO_REQUEST), request, FALSE));
    GVariantBuilder *reply = g_variant_builder_new(G_VARIANT_TYPE(RGS_HELPER_DRACO_REPLY));
    GVariant *packed = nullptr;
    for (GVariantIter *attributes = nullptr;
         g_variant_iter_next(primitives, "(@aya(uuu))", &packed, &attributes);) {
        if (!add_primitive(reply, packed, attributes))
            return nullptr;
    }
    return g_variant_get_data_as_bytes(g_variant_builder_end(reply));
}
