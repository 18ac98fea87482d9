#include "formats/image_files.h"

#include "formats/gltf/origin.h"
#include "formats/uri.h"

char *rgs_image_file(const RgsDocument *document, RgsId image)
{
    const RgsGltfOrigin *origin = rgs_document_origin(document)->data;
    if (!origin || !origin->folder)
        return NULL;
    const RgsObject *read = rgs_gltf_origin_object(origin, image);
    const char *uri = read ? json_string_value(json_object_get(read->source, "uri")) : NULL;
    return rgs_uri_kind(uri) == RGS_URI_FILE ? rgs_uri_to_path(uri, origin->folder) : NULL;
}
