#pragma once

#include "core/cluster/resourcekind.h"
#include "core/config/context.h"
#include "ui/kit/theme.h"

#include <QTreeWidget>

namespace Podhatch {

// The connected contexts, and every kind of the one on show.
class Sidebar : public QTreeWidget
{
    Q_OBJECT

public:
    struct Connected
    {
        ContextId id;
        Tone health;
        QColor colour;
        bool isCurrent;

        bool operator==(const Connected &) const = default;
    };

    explicit Sidebar(QWidget *parent = nullptr);

    void setContexts(const QList<Connected> &contexts);
    void setKinds(const ResourceKinds &kinds, const ResourceKind &current);

signals:
    void contextChosen(const Podhatch::ContextId &id);
    void disconnectRequested(const Podhatch::ContextId &id);
    void kindChosen(const Podhatch::ResourceKind &kind);

private:
    QTreeWidgetItem *addSection(const QString &title, bool isOpen);
    void choose(QTreeWidgetItem *item);

    QList<Connected> m_contexts;
    ResourceKinds m_kinds;
    QTreeWidgetItem *m_contextSection;
    QHash<QTreeWidgetItem *, ResourceKind> m_kindOf;
};

} // namespace Podhatch
