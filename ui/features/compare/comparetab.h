#pragma once

#include "core/operations/comparison.h"
#include "ui/commands/actionset.h"
#include "ui/commands/desk.h"

#include <array>

namespace Podhatch {

class DiffView;
class PageStack;
class ProblemNotice;
class TextLabel;

// How two objects differ. They are read when it opens and when the user asks, each by its own context's route.
class CompareTab : public QWidget, public HasSubject
{
    Q_OBJECT

public:
    CompareTab(Desk &desk, const ObjectRef &left, const ObjectRef &right);

    Subject subject() const override;
    QList<ContextId> contexts() const override;
    QString description() const;

private:
    struct Side
    {
        ObjectRef object;
        ProblemNotice *notice = nullptr;
        std::optional<Result<Counterpart>> answer = {}; // Unset while it is being read.
        QPointer<QObject> loading = {};
    };

    static CommandGroup commands();
    const Side &left() const { return m_sides.at(m_isSwapped ? 1 : 0); }
    const Side &right() const { return m_sides.at(m_isSwapped ? 0 : 1); }
    QString contextOf(const Side &side) const;
    QString labelOf(const Side &side) const; // As much of its context, namespace and name as tells it from the other.
    QWidget *buildBar();
    void load(Side &side);
    void presentAnswer(const Side &side);
    void compare();
    void present(const Comparison &comparison);

    Desk &m_desk;
    std::array<Side, 2> m_sides;
    ActionSet *m_actions;
    TextLabel *m_leftLabel;
    TextLabel *m_rightLabel;
    ProblemNotice *m_page;
    DiffView *m_diff;
    PageStack *m_pages;
    QPointer<QObject> m_comparing;
    bool m_isSwapped = false;
};

} // namespace Podhatch
