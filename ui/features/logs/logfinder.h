#pragma once

#include "core/logs/logdocument.h"
#include "ui/features/logs/recount.h"
#include "ui/kit/findbar.h"

namespace Podhatch {

class LogView;

// Takes a view to the lines that a FindBar or the keys for errors ask for, and counts the matches.
class LogFinder : public QObject
{
public:
    LogFinder(const LogDocument &document, LogView &view, FindBar &bar, QObject *parent);

    void goToError(bool backwards);

private:
    void find(FindBar::Step step);
    QObject *count(QObject *owner);
    void showCount();

    const LogDocument &m_document;
    LogView &m_view;
    FindBar &m_bar;
    LogPattern m_pattern;
    QList<qint64> m_found;
    QPointer<QObject> m_search;
    Recount m_recount;
};

} // namespace Podhatch
