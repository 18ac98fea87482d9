// The target for FBX: records, objects, skins and takes. Meshes are left out, since Assimp reads those.
#include "fuzz.h"

#include "formats/gltf.h"
#include "import/fbx/records.h"
#include "import/fbx_text.h"
#include "import/import.h"

#include <sanitizer/lsan_interface.h>
#include <string.h>
#include <zlib.h>

// clang-format off
static const char scene[] =
    "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\n" PROPERTIES(WHOLE("UpAxis", "1") WHOLE("UpAxisSign", "1") WHOLE("TimeMode", "6")
                                     NUMBER("UnitScaleFactor", "2.54")) "}\n"
    "Objects: {\n"
    MODEL(1, "Hips", "LimbNode", VECTOR("Lcl Translation", "0,9,0") VECTOR("PreRotation", "0,90,0")
                                 WHOLE("RotationActive", "1") WHOLE("RotationOrder", "2"))
    MODEL(2, "Leg", "LimbNode", VECTOR("Lcl Rotation", "5,0,0") VECTOR("Lcl Scaling", "1,2,1")
                                VECTOR("RotationPivot", "0,1,0") WHOLE("InheritType", "2"))
    MODEL(3, "Body", "Mesh", VECTOR("GeometricScaling", "1,1,2") NUMBER("Visibility", "1"))
    TRIANGLE(4, "0,0,0,1,0,0,0,1,0")
    OBJECT("Deformer", 5, "", "Skin", "")
    CLUSTER(6, 2, "0,1", "1,0.5", MOVED("0,-9,0"), MOVED("0,9,0"))
    OBJECT("Deformer", 7, "", "BlendShape", "")
    OBJECT("Deformer", 8, "smile", "BlendShapeChannel", "DeformPercent: 10\n" ARRAY("FullWeights", 1, "100"))
    OBJECT("Geometry", 9, "smile", "Shape", ARRAY("Indexes", 1, "0") ARRAY("Vertices", 3, "0,1,0"))
    TAKE_WITH("Walk", "0,170", "264", "1,2,0,0", "")
    "}\nConnections: {\n"
    LINK(1, 0) LINK(2, 1) LINK(3, 0) LINK(4, 3) LINK(5, 4) LINK(6, 5) LINK(1, 6) LINK(7, 4) LINK(8, 7) LINK(9, 8)
    KEYS(2, "Lcl Rotation") FEED(92, 1, "Lcl Translation")
    "}\nTakes: {\nTake: 'Walk' {\nLocalTime: 0," SECOND "\n}\n}\n";
// clang-format on

static void put(GByteArray *file, const void *data, size_t size)
{
    g_byte_array_append(file, data, (guint)size);
}

static void put_word(GByteArray *file, size_t word)
{
    put(file, &(uint32_t){(uint32_t)word}, sizeof(uint32_t));
}

static void put_array(GByteArray *file, RgsFbxArray array)
{
    Bytef packed[256];
    uLongf size = sizeof packed;
    const bool is_deflated = array.count == 16;
    if (is_deflated)
        compress(packed, &size, (const Bytef *)array.values, array.count * sizeof(double));
    else
        size = array.count * sizeof(double);
    put(file, "d", 1);
    put_word(file, array.count);
    put_word(file, is_deflated);
    put_word(file, size);
    put(file, is_deflated ? (const void *)packed : array.values, size);
}

static void put_value(GByteArray *file, const RgsFbxRecord *parent, const char *name, RgsFbxValue value)
{
    if (value.type == 't') {
        put_array(file, rgs_fbx_array(parent, name));
    } else if (value.type == 'S') {
        put(file, "S", 1);
        put_word(file, value.size);
        put(file, value.data, value.size);
    } else {
        const bool is_whole = (double)value.integer == value.number;
        put(file, is_whole ? "L" : "D", 1);
        put(file, is_whole ? (const void *)&value.integer : &value.number, sizeof(double));
    }
}

static void put_children(GByteArray *file, const RgsFbxRecord *parent)
{
    static const uint8_t zeros[13];
    for (const RgsFbxRecord *record = parent->first; record; record = record->next) {
        const uint32_t start = file->len;
        put(file, zeros, sizeof zeros);
        file->data[file->len - 1] = (uint8_t)record->name_size;
        put(file, record->name, record->name_size);
        const uint32_t values = file->len;
        g_autofree char *name = g_strndup(record->name, record->name_size);
        for (uint32_t i = 0; i < record->value_count; i++)
            put_value(file, parent, name, record->values[i]);
        const uint32_t size = file->len - values;
        if (record->first)
            put_children(file, record);
        memcpy(file->data + start, (uint32_t[]){file->len, record->value_count, size}, 3 * sizeof(uint32_t));
    }
    put(file, zeros, sizeof zeros);
}

// The importer frees nothing, since its process ends with the job.
static void seed_fbx(GPtrArray *seeds)
{
    g_ptr_array_add(seeds, fuzz_json(scene));
    g_autofree char *text = g_strdelimit(g_strdup(scene), "'", '"');
    GByteArray *file = g_byte_array_new();
    put(file, "Kaydara FBX Binary  \0\x1a", 23);
    put_word(file, 7400);
    __lsan_disable();
    put_children(file, rgs_fbx_parse_text(text, strlen(text), NULL));
    __lsan_enable();
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(file));
}

static bool run_fbx(GBytes *input)
{
    fuzz_write("input.fbx", input);
    GError *error = NULL;
    __lsan_disable();
    GBytes *glb = rgs_import_model("input.fbx", (RgsOpenOptions){.wanted = RGS_WANT_CLIPS}, &(uint32_t){0},
                                   g_ptr_array_new(), &error);
    __lsan_enable();
    g_assert(!glb != !error);
    g_autoptr(RgsDocument) document =
        glb ? rgs_gltf_decode(glb, "input.glb", (RgsReadOptions){0}, NULL, NULL) : NULL;
    return document != NULL;
}

const FuzzTarget fuzz_fbx = {"fbx", FUZZ_TEXT, 300, seed_fbx, run_fbx};
