// What a check has to say of one document: findings, and each material's shares.
#pragma once

#include "document/document.h"
#include "surface/rules.h"

typedef enum RgsSeverity {
    RGS_SEVERITY_ERROR,     // Fails the build.
    RGS_SEVERITY_UNCHECKED, // Something could not be read, so it has not passed.
    RGS_SEVERITY_WARNING,   // Fails it only if the profile or a flag says so.
    RGS_SEVERITY_COUNT,
} RgsSeverity;

// "error", "not-checked", "warning".
extern const char *const rgs_severity_names[RGS_SEVERITY_COUNT];

// Where a value that is out of range comes from.
typedef enum RgsOffender {
    RGS_OFFENDER_NONE, // The finding is not about a value of the surface.
    RGS_OFFENDER_TEXTURE,
    RGS_OFFENDER_FACTOR,
    RGS_OFFENDER_VERTEX_COLOR,
    RGS_OFFENDER_DEFAULT, // A factor that the file leaves out, or a part without a material.
    RGS_OFFENDER_COUNT,
} RgsOffender;

// NULL, "texture", "factor", "vertex-color", "default".
extern const char *const rgs_offender_names[RGS_OFFENDER_COUNT];

typedef struct RgsFinding {
    const char *rule; // Interned: one of the profile's ("albedo-dark"), an asset check's or a level issue's.
    RgsSeverity severity;
    char *subject; // "material Wood". A baseline knows a finding by its file, its rule and this.
    char *message; // What is wrong, and why. Sentences, which do not repeat the subject.
    char *advice;  // What to change. May be NULL.
    RgsOffender cause;
    double share;   // Of the material's surface, 0 to 1, for a rule of the profile; else 0.
    RgsId material; // RGS_NONE if it is about no material, or about parts that have none.
    RgsId image;    // The texture at fault, or RGS_NONE.
    GArray *nodes;  // RgsId: those that show it. May be empty.
} RgsFinding;

typedef enum RgsMaterialState {
    RGS_MATERIAL_MEASURED,
    RGS_MATERIAL_UNLIT,
    RGS_MATERIAL_UNUSED, // No triangle wears it, or all of it is cut out.
    RGS_MATERIAL_UNCHECKED,
    RGS_MATERIAL_STATE_COUNT,
} RgsMaterialState;

// "measured", "unlit", "unused", "not-checked".
extern const char *const rgs_material_state_names[RGS_MATERIAL_STATE_COUNT];

typedef struct RgsMaterialShares {
    RgsId material; // RGS_NONE for the parts that have none.
    RgsMaterialState state;
    double shares[RGS_RULE_COUNT]; // 0 to 1; NaN for a rule that was not measured.
    double density;                // Texels to the metre, the median by area; 0 if it has none.
    GBytes *masks[RGS_RULE_COUNT]; // If asked for, and a rule is broken: a PNG of the texture, marked.
} RgsMaterialShares;

typedef struct RgsFindings {
    GPtrArray *list;      // RgsFinding
    GPtrArray *materials; // RgsMaterialShares, in the order of their slots.
} RgsFindings;

RgsFindings *rgs_findings_new(void);
void rgs_findings_free(RgsFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RgsFindings, rgs_findings_free)

// Appends one with that message, and gives it back for the rest to be filled in. `subject` is copied.
RgsFinding *rgs_findings_add(RgsFindings *findings, const char *rule, RgsSeverity severity,
                             const char *subject, const char *format, ...) G_GNUC_PRINTF(5, 6);

void rgs_finding_advise(RgsFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

// "material Wood", or "node @3" for one without a name.
char *rgs_finding_subject(const RgsDocument *document, RgsId id);

// Errors first, and otherwise as they were added.
void rgs_findings_sort(RgsFindings *findings);
