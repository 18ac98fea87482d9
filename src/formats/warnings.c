#include "formats/warnings.h"

void rgs_warn(GPtrArray *warnings, const char *format, ...)
{
    if (!warnings)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}
