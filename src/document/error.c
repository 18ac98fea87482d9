#include "document/error.h"

GQuark rgs_error_quark(void)
{
    return g_quark_from_static_string("rigstep-error");
}
