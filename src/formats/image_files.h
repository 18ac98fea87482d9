// The files beside a model from which its images were read.
#pragma once

#include "document/document.h"

// The absolute path; NULL for an image that lies inside the model, on a network, or was added since.
char *rgs_image_file(const RgsDocument *document, RgsId image);
