#pragma once

#include "core/operations/proposal.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace Podhatch {

// Differences between texts, such as what the server says that each object of a proposal will become.
class DiffView : public QPlainTextEdit
{
    Q_OBJECT

public:
    static constexpr QChar headingMark = u'■'; // Starts each object's part.

    struct Part
    {
        QString title; // Printable. If it is empty, the part has no heading.
        QList<DiffLine> lines;
    };

    explicit DiffView(QWidget *parent = nullptr);

    void showOutcomes(const QList<Proposal::Outcome> &outcomes, Proposal::Run run);
    void showParts(const QList<Part> &parts);

protected:
    void changeEvent(QEvent *event) override;

private:
    void showLines(QStringList lines);

    QSyntaxHighlighter *m_colours;
};

} // namespace Podhatch
