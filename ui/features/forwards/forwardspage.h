#pragma once

#include "ui/commands/actionset.h"
#include "ui/features/forwards/forwardlist.h"
#include "ui/views/contextpage.h"

namespace Podhatch {

class Notice;
class RowList;

// The forwards of every context, running and saved. It asks nothing of any cluster itself.
class ForwardsPage : public ContextPage
{
    Q_OBJECT

public:
    static CommandList commands();

    explicit ForwardsPage(Desk &desk);

    void setFilter(const QString &text) override;
    ResourceTable *table() const override;

protected:
    void start() override;
    void stop() override {}

private:
    using Entry = ForwardList::Entry;

    void build();
    void updateBadge();
    void refresh();
    void followSelection();
    QList<Entry> selection() const;
    QList<Entry> groupsOfSelection() const;
    void setRunning(const QList<Entry> &entries, bool runs);
    void setStartsWithWindow(bool starts);
    void askToDelete();

    Desk &m_desk;
    ForwardList &m_forwards;
    QString m_filter;
    // These are made at the first visit, so that they do not delay the window.
    ActionSet *m_actions = nullptr;
    RowList *m_list = nullptr;
    Notice *m_question = nullptr;
};

} // namespace Podhatch
