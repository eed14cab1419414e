#include "ui/kit/focus.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace Podhatch {

namespace {

class FilterExit : public QObject
{
public:
    FilterExit(QLineEdit &filter, std::function<bool()> hasMatches, std::function<void()> enter)
        : QObject(&filter)
        , m_hasMatches(std::move(hasMatches))
        , m_enter(std::move(enter))
    {
        filter.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
        if (key != Qt::Key_Return && key != Qt::Key_Enter && key != Qt::Key_Down)
            return false;
        if (m_hasMatches())
            m_enter();
        return true;
    }

private:
    std::function<bool()> m_hasMatches;
    std::function<void()> m_enter;
};

} // namespace

PageStack::PageStack(QWidget *parent)
    : QStackedWidget(parent)
{
    connect(this, &QStackedWidget::currentChanged, this, [this] { setFocusProxy(currentWidget()); });
}

FocusKeeper::FocusKeeper(QWidget &area)
    : m_area(area)
    , m_hadFocus(area.isAncestorOf(area.window()->focusWidget()))
{
}

FocusKeeper::~FocusKeeper()
{
    const QWidget *focused = m_area.window()->focusWidget();
    if (m_hadFocus && !(m_area.isAncestorOf(focused) && focused->isVisibleTo(&m_area)))
        m_area.setFocus();
}

void leadToMatches(QLineEdit &filter, std::function<bool()> hasMatches, std::function<void()> enter)
{
    new FilterExit(filter, std::move(hasMatches), std::move(enter));
}

} // namespace Podhatch
