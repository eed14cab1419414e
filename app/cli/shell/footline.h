#pragma once

#include <QString>

namespace Podhatch {

// One line of Podhatch's own in the user's terminal, while the shell's output stands still. It goes below the cursor,
// or over the last row of a full-screen program, which must then draw that again.
class FootLine
{
public:
    void show(const QString &text, bool isFullScreen);
    void hide();
    bool isShown() const { return m_isShown; }

private:
    bool m_isShown = false;
};

} // namespace Podhatch
