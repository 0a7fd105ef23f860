// The header compiles as C++, and its functions link with C's names.

#include "surefoot.h"

#include <memory>

int main() {
    SfSettings *made = nullptr;
    if (sf_settings_new(&made) != SF_STATUS_OK) {
        return 1;
    }
    const std::unique_ptr<SfSettings, decltype(&sf_settings_free)> settings(made, sf_settings_free);
    const bool refused = sf_settings_set_flag(settings.get(), "radius", true) == SF_STATUS_INVALID_ARGUMENT;
    return refused && sf_vec3_length({3 * SF_ONE, 4 * SF_ONE, 0}) == 5 * SF_ONE ? 0 : 1;
}
