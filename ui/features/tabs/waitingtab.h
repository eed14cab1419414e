#pragma once

#include "ui/commands/savedtab.h"
#include "ui/commands/subject.h"

#include <QTimer>

namespace Podhatch {

class Notice;

// Stands in for a tool of the last run. It holds no cluster, so it can start neither a request nor a login. It builds
// the tool when the user asks, or when it is in sight and the table beside it has loaded from the same context.
class WaitingTab : public QWidget, public HasSubject, public Restorable
{
    Q_OBJECT

public:
    WaitingTab(Desk &desk, const TabKind &kind, SavedTab saved, QWidget *parent = nullptr);

    Subject subject() const override { return {}; }
    QList<ContextId> contexts() const override { return m_saved.contexts; }
    SavedTab saved() const override { return m_saved; }

    void setContextOnShow(const ContextId &id, bool hasLoaded);
    void visit(); // The user has picked this very tab.

signals:
    void rebuilt(QWidget *tool);

protected:
    void showEvent(QShowEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class Reason { Starting, Key, OtherContext, ContextGone, Damaged };

    Reason reason() const;
    const ContextId *missingContext() const;
    void refresh();
    void explain(Reason why);
    void rebuild();

    Desk &m_desk;
    const TabKind m_kind;
    const SavedTab m_saved;
    ContextId m_onShow;
    bool m_hasTableLoaded = false;
    bool m_isDamaged = false;
    bool m_isRebuilt = false;
    Notice *m_page = nullptr; // Made when it is first seen.
    std::optional<Reason> m_explained;
    QTimer m_start;
};

} // namespace Podhatch
