#include "formats/model_image.h"

#include "document/error.h"
#include "formats/gltf/origin.h"

bool rgs_model_image_decode(const RgsDocument *document, const RgsImage *image, RgsPixels *pixels,
                            GError **error)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    const void *slot = GUINT_TO_POINTER(rgs_id_slot(image->object.id));
    if (!origin || g_hash_table_lookup(origin->outsized_images, slot) != image->bytes)
        return rgs_image_decode(image->bytes, pixels, error);
    *pixels = (RgsPixels){0};
    return rgs_fail(
        error, RGS_ERROR_LIMIT,
        "with it the model's images are past the limit of 33 million pixels plus 1,000 for each byte "
        "of its files");
}
