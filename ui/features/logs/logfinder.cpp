#include "ui/features/logs/logfinder.h"

#include "ui/features/logs/logview.h"

namespace Podhatch {

LogFinder::LogFinder(const LogDocument &document, LogView &view, FindBar &bar, QObject *parent)
    : QObject(parent)
    , m_document(document)
    , m_view(view)
    , m_bar(bar)
    , m_recount([this](QObject *owner) { return count(owner); })
{
    connect(&bar, &FindBar::searched, this, &LogFinder::find);
    connect(&bar, &FindBar::closed, this, [this] {
        m_pattern = {};
        m_view.setHighlight({});
    });
    connect(&document, &LogDocument::changed, &m_recount, &Recount::soon);
    connect(&document, &LogDocument::refiltered, &m_recount, &Recount::anew);
    connect(&document, &LogDocument::renumbered, this, [this] { delete m_search; });
}

// A search starts at the bottom of the screen and goes back, since the latest match is the likeliest.
void LogFinder::find(FindBar::Step step)
{
    const bool isNew = step == FindBar::Step::Here || m_pattern.isEmpty();
    m_pattern = LogPattern::phrase(m_bar.text());
    m_view.setHighlight(m_pattern);
    delete m_search;
    if (isNew) {
        m_found.clear();
        m_recount.anew();
    }
    if (m_pattern.isEmpty()) {
        m_bar.setFound(true);
        return;
    }
    const int move = int(step == FindBar::Step::Next) - int(step == FindBar::Step::Previous);
    const qint64 from = m_view.match() >= 0 ? m_document.rowOf(m_view.match()) + move : m_view.bottomRow();
    m_search = m_document.find(m_pattern, from, move <= 0, this)->then([this](const Result<qint64> &number) {
        m_bar.setFound(*number >= 0);
        m_view.showMatch(*number);
        showCount();
    });
}

QObject *LogFinder::count(QObject *owner)
{
    if (m_pattern.isEmpty() || !m_bar.isVisible())
        return nullptr;
    return m_document.findAll(m_pattern, owner)->then([this](const Result<QList<qint64>> &found) {
        m_found = *found;
        if (m_found.isEmpty())
            m_bar.setFound(false);
        showCount();
    });
}

void LogFinder::showCount()
{
    const auto place = std::ranges::lower_bound(std::as_const(m_found), m_view.match());
    const bool isAtOne = place != m_found.cend() && *place == m_view.match();
    if (!m_found.isEmpty())
        m_bar.setCount(isAtOne ? place - m_found.cbegin() + 1 : 0, m_found.size());
}

void LogFinder::goToError(bool backwards)
{
    const qint64 current = m_view.current();
    const qint64 edge = backwards ? m_view.bottomRow() : m_view.topRow();
    const int step = backwards ? -1 : 1;
    delete m_search;
    m_search = m_document.findError(current < 0 ? edge : m_document.rowOf(current) + step, backwards, this)
                   ->then([this](const Result<qint64> &number) { m_view.goTo(*number); });
}

} // namespace Podhatch
