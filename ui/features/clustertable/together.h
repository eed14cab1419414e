#pragma once

#include "ui/views/resourcebrowser.h"

namespace Podhatch {

// Which contexts one context's table shows beside its own. It belongs to the browser, and is remembered.
class Together : public QObject
{
    Q_OBJECT

public:
    static constexpr auto chooseId = "table.together";
    static constexpr auto aloneId = "table.alone";
    static constexpr qsizetype mostContexts = 12; // With the table's own.

    Together(Workspace &workspace, ResourceBrowser &browser);

    ResourceBrowser &browser() const { return m_browser; }
    // The other contexts. The choice outlasts showAlone(), so that it need not be made again.
    const QList<ContextId> &chosen() const { return m_chosen; }
    bool isOn() const { return m_mode != Mode::Alone; }
    bool isWaiting() const { return m_mode == Mode::Waiting; }

    void show(const QList<ContextId> &contexts);
    void showAlone();

signals:
    void changed();

private:
    enum class Mode {
        Alone,
        Waiting, // The last run showed them. Connecting may start a login, so that is left to the user.
        Shown,
    };

    void dropVanished();
    void apply(Mode mode);

    Workspace &m_workspace;
    ResourceBrowser &m_browser;
    QList<ContextId> m_chosen;
    Mode m_mode = Mode::Alone;
};

} // namespace Podhatch
