#include "ui/kit/style/keyboardcues.h"

#include "ui/kit/painting.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

namespace Podhatch {

namespace {

bool areKeysInUse = true;
bool isAltDown = false;

// Lies over the edge of a scrolling area. Its mask spares the area any repainting beneath it.
class AreaRing : public QWidget
{
public:
    explicit AreaRing(QWidget *area)
        : QWidget(area)
    {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        fit();
        show();
    }

    void fit()
    {
        setGeometry(parentWidget()->rect());
        setMask(QRegion(rect()) - rect().adjusted(4, 4, -4, -4));
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        paintFocusRing(painter, rect());
    }
};

bool isModifier(int key)
{
    return key == Qt::Key_Shift || key == Qt::Key_Control || key == Qt::Key_Alt || key == Qt::Key_Meta;
}

} // namespace

KeyboardCues::KeyboardCues(QObject *parent)
    : QObject(parent)
{
    QCoreApplication::instance()->installEventFilter(this);
    m_altWatch.callOnTimeout(this,
                             [this] { setAltDown(QApplication::queryKeyboardModifiers().testFlag(Qt::AltModifier)); });
}

bool KeyboardCues::showFocus()
{
    return areKeysInUse;
}

bool KeyboardCues::showMnemonics()
{
    return isAltDown;
}

bool KeyboardCues::eventFilter(QObject *watched, QEvent *event)
{
    switch (event->type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
        if (const int key = static_cast<QKeyEvent *>(event)->key(); key == Qt::Key_Alt)
            setAltDown(true);
        else if (!isModifier(key))
            setKeysInUse(true);
        break;
    case QEvent::KeyRelease:
        if (static_cast<QKeyEvent *>(event)->key() == Qt::Key_Alt)
            setAltDown(false);
        break;
    case QEvent::MouseButtonPress:
        setKeysInUse(false);
        break;
    case QEvent::FocusIn:
        if (const Qt::FocusReason reason = static_cast<QFocusEvent *>(event)->reason();
            reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason)
            markArea(qobject_cast<QWidget *>(watched));
        break;
    case QEvent::FocusOut:
        if (m_ring && watched == m_ring->parent())
            delete m_ring;
        break;
    case QEvent::Resize:
        if (m_ring && watched == m_ring->parent())
            static_cast<AreaRing *>(m_ring.data())->fit();
        break;
    default:
        break;
    }
    return false;
}

void KeyboardCues::setAltDown(bool isDown)
{
    if (std::exchange(isAltDown, isDown) == isDown)
        return;
    isDown ? m_altWatch.start(200) : m_altWatch.stop();
    for (QWidget *window : {QApplication::activeWindow(), QApplication::activePopupWidget()}) {
        if (window)
            window->update();
    }
}

void KeyboardCues::setKeysInUse(bool inUse)
{
    if (std::exchange(areKeysInUse, inUse) == inUse)
        return;
    if (m_ring)
        m_ring->hide();
    QWidget *focused = QApplication::focusWidget();
    if (const auto *view = qobject_cast<QAbstractItemView *>(focused))
        view->viewport()->update();
    else if (focused)
        focused->update();
}

// An area with neither a caret nor a current row has nothing else to show that Tab has reached it.
void KeyboardCues::markArea(QWidget *focused)
{
    if (!qobject_cast<QAbstractScrollArea *>(focused))
        return;
    const auto *view = qobject_cast<QAbstractItemView *>(focused);
    const bool hasRows = view && view->model() && view->model()->rowCount(view->rootIndex()) > 0;
    delete m_ring;
    if (!hasRows && !focused->testAttribute(Qt::WA_InputMethodEnabled))
        m_ring = new AreaRing(focused);
}

} // namespace Podhatch
