#include "ui/kit/keyrules.h"

#include "ui/kit/activityrow.h"
#include "ui/kit/notice.h"
#include "ui/kit/painting.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QDeadlineTimer>
#include <QDialog>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QTimer>

using namespace Qt::StringLiterals;

namespace Podhatch {
namespace {

constexpr std::chrono::milliseconds pauseThatEndsTyping(1500);

QWidget *promptAround(QWidget *widget)
{
    for (; widget && !widget->isWindow(); widget = widget->parentWidget()) {
        if (qobject_cast<Notice *>(widget) || qobject_cast<ActivityRow *>(widget))
            return widget;
    }
    return nullptr;
}

bool takesText(const QWidget &widget)
{
    return widget.testAttribute(Qt::WA_InputMethodEnabled) && !qobject_cast<const QAbstractItemView *>(&widget);
}

bool isTerminalOrEditor(const QWidget &widget)
{
    return takesText(widget) && qobject_cast<const QAbstractScrollArea *>(&widget) != nullptr;
}

bool isEnterKey(const QKeyEvent &event)
{
    return (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter)
        && !(event.modifiers() & ~Qt::KeypadModifier);
}

bool pressDismiss(const Notice &notice)
{
    for (QAbstractButton *button : notice.findChildren<QAbstractButton *>(u"dismissButton"_s)) {
        if (button->isVisible()) {
            button->click();
            return true;
        }
    }
    return false;
}

QPushButton *likeliestButtonOf(const QDialog &dialog)
{
    QList<QPushButton *> buttons = dialog.findChildren<QPushButton *>();
    buttons.removeIf([&dialog](const QPushButton *button) { return button->window() != &dialog; });
    if (const auto named = std::ranges::find_if(buttons, &QPushButton::isDefault); named != buttons.end())
        return *named;
    for (const auto role : {QDialogButtonBox::AcceptRole, QDialogButtonBox::RejectRole}) {
        for (QPushButton *button : std::as_const(buttons)) {
            const auto *box = qobject_cast<QDialogButtonBox *>(button->parentWidget());
            if (box && box->buttonRole(button) == role && button->autoDefault())
                return button;
        }
    }
    return nullptr;
}

const QWidget *firstStopIn(const QDialog &dialog)
{
    for (const QWidget *widget = dialog.nextInFocusChain(); widget != &dialog; widget = widget->nextInFocusChain()) {
        if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy() && widget->isVisibleTo(&dialog)
            && widget->isEnabled())
            return widget;
    }
    return nullptr;
}

// A dialog does not hear of a default that was set before the button was inside it, and would take its first button.
void settleDefaultButton(const QDialog &dialog)
{
    QPushButton *button = likeliestButtonOf(dialog);
    if (!button)
        return;
    button->setDefault(false);
    button->setDefault(true);
    // Enter would press any other button that had the focus.
    if (!dialog.focusWidget() && qobject_cast<const QPushButton *>(firstStopIn(dialog)))
        button->setFocus();
}

class KeyRules : public QObject
{
public:
    static KeyRules &instance()
    {
        static QPointer<KeyRules> rules;
        if (!rules)
            rules = new KeyRules;
        return *rules;
    }

    bool isTypingIn(const QWidget *widget) const { return widget == m_typedIn && !m_typing.hasExpired(); }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override
    {
        if (!watched->isWidgetType())
            return false;
        auto *widget = static_cast<QWidget *>(watched);
        switch (event->type()) {
        case QEvent::KeyPress:
            return takeKey(*widget, *static_cast<QKeyEvent *>(event));
        case QEvent::MouseButtonPress:
            m_typedIn.clear();
            break;
        case QEvent::Show:
            if (const auto *dialog = qobject_cast<QDialog *>(widget); dialog && !event->spontaneous())
                settleDefaultButton(*dialog);
            break;
        case QEvent::Hide: // Qt would next give the focus to whatever follows in the order of Tab.
            if (!event->spontaneous() && widget->window()->focusWidget() == widget && promptAround(widget))
                returnFocus(*widget->window(), promptAround(widget));
            break;
        default:
            break;
        }
        return false;
    }

private:
    // Of one window.
    struct Memory
    {
        QPointer<QWidget> origin; // The last widget outside a prompt that had the focus.
        bool hasTypedInPrompt = false;
    };

    KeyRules()
        : QObject(qApp)
    {
        qApp->installEventFilter(this);
        connect(qApp, &QApplication::focusChanged, this, [this](QWidget *, QWidget *now) { followFocus(now); });
    }

    Memory &memoryOf(const QWidget *window)
    {
        if (!m_memories.contains(window))
            connect(window, &QObject::destroyed, this, [this, window] { m_memories.remove(window); });
        return m_memories[window];
    }

    void followFocus(QWidget *now)
    {
        const bool isInPrompt = promptAround(now) != nullptr;
        const QPointer<QWidget> left = std::exchange(m_windowOfPrompt, isInPrompt ? now->window() : nullptr);
        if (isInPrompt) {
            memoryOf(now->window()).hasTypedInPrompt |= qobject_cast<QLineEdit *>(now) != nullptr;
        } else if (now) {
            memoryOf(now->window()) = {now, false};
        } else if (left) { // A prompt that is deleted leaves the focus nowhere.
            QTimer::singleShot(0, this, [this, left] {
                if (left && !left->focusWidget())
                    returnFocus(*left, nullptr);
            });
        }
    }

    void returnFocus(QWidget &window, QWidget *prompt)
    {
        if (!window.isVisible())
            return;
        const Memory memory = memoryOf(&window);
        QList<QWidget *> candidates{memory.origin.get()};
        for (const QWidget *owner = prompt; owner && owner != &window; owner = owner->parentWidget())
            candidates.append(owner->focusProxy());
        for (QWidget *candidate : candidates << prompt << &window) {
            while (candidate && candidate->focusProxy())
                candidate = candidate->focusProxy();
            if (candidate && candidate->isVisible() && candidate->isEnabled() && candidate->window() == &window
                && !(memory.hasTypedInPrompt && takesText(*candidate))) {
                candidate->setFocus();
                return;
            }
        }
    }

    // A key comes here for the widget with the focus, and again for each parent that it is passed on to.
    bool takeKey(QWidget &widget, const QKeyEvent &event)
    {
        if (widget.hasFocus())
            noteTyping(widget, event);
        if (event.key() == Qt::Key_Escape && !event.modifiers())
            return escape(widget);
        auto *button = qobject_cast<QAbstractButton *>(&widget);
        if (!button || !button->hasFocus() || !isEnterKey(event) || qobject_cast<QCheckBox *>(button)
            || qobject_cast<QRadioButton *>(button))
            return false;
        if (!event.isAutoRepeat()) // A key that is held down must not answer the next question too.
            button->click();
        return true;
    }

    void noteTyping(QWidget &widget, const QKeyEvent &event)
    {
        const bool endsTyping = isEnterKey(event) && !isTerminalOrEditor(widget);
        if (endsTyping || event.key() == Qt::Key_Control || event.key() == Qt::Key_Escape) {
            m_typedIn.clear();
        } else if (!event.text().isEmpty() && (takesText(widget) || qobject_cast<QPlainTextEdit *>(&widget))) {
            m_typedIn = &widget;
            m_typing.setRemainingTime(pauseThatEndsTyping);
        }
    }

    bool escape(QWidget &widget)
    {
        if (qobject_cast<QDialog *>(widget.window()) || QApplication::activePopupWidget())
            return false;
        if (auto *notice = qobject_cast<Notice *>(&widget)) {
            memoryOf(notice->window()).hasTypedInPrompt = false;
            if (!pressDismiss(*notice))
                returnFocus(*notice->window(), notice);
            return true;
        }
        const QList<Notice *> notices = widget.findChildren<Notice *>(Qt::FindDirectChildrenOnly);
        return !widget.hasFocus()
            && std::ranges::any_of(notices, [](const Notice *notice) { return pressDismiss(*notice); });
    }

    QHash<const QWidget *, Memory> m_memories;
    QPointer<QWidget> m_windowOfPrompt; // While a prompt has the focus.
    QPointer<QWidget> m_typedIn;
    QDeadlineTimer m_typing;
};

class TabLeader : public QObject
{
public:
    TabLeader(QWidget &target, QObject *parent)
        : QObject(parent)
        , m_target(&target)
    {
    }

protected:
    bool eventFilter(QObject *, QEvent *event) override
    {
        if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent *>(event)->key() != Qt::Key_Backtab || !m_target
            || !m_target->isVisible())
            return false;
        m_target->setFocus(Qt::BacktabFocusReason);
        return true;
    }

private:
    QPointer<QWidget> m_target;
};

} // namespace

void installKeyRules()
{
    KeyRules::instance();
}

bool isTypingOutside(const QWidget &prompt)
{
    QWidget *focused = QApplication::focusWidget() ? QApplication::focusWidget() : prompt.window()->focusWidget();
    if (!focused || !focused->isVisible() || prompt.isAncestorOf(focused))
        return false;
    if (KeyRules::instance().isTypingIn(focused))
        return true;
    if (const auto *field = qobject_cast<QLineEdit *>(focused))
        return promptAround(focused) || (field->isModified() && !field->text().isEmpty());
    return isTerminalOrEditor(*focused) && !(prompt.parentWidget() && prompt.parentWidget()->isAncestorOf(focused));
}

void focusSoon(QWidget *control)
{
    for (QPushButton *button : control->parentWidget()->findChildren<QPushButton *>(Qt::FindDirectChildrenOnly))
        makePrimary(*button, button == control);
    QTimer::singleShot(0, control, [control] {
        if (!control->isHidden())
            control->setFocus(Qt::TabFocusReason);
    });
}

void leadBacktabTo(QWidget &control, QWidget &terminal)
{
    terminal.installEventFilter(new TabLeader(control, &control));
}

} // namespace Podhatch
