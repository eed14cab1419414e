#pragma once

#include "core/operations/proposal.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace Podhatch {

// What the server says that each object of a proposal will become, or has become.
class DiffView : public QPlainTextEdit
{
    Q_OBJECT

public:
    static constexpr QChar headingMark = u'■'; // Starts each object's part.

    explicit DiffView(QWidget *parent = nullptr);

    void showOutcomes(const QList<Proposal::Outcome> &outcomes, Proposal::Run run);

protected:
    void changeEvent(QEvent *event) override;

private:
    QSyntaxHighlighter *m_colours;
};

} // namespace Podhatch
