#pragma once

#include <QObject>
#include <QPointer>
#include <QTimer>

class QWidget;

namespace Podhatch {

// Follows whether the user works with the keys or the pointer. Focus rings show from the first key until the next
// click, and mnemonics are underlined while Alt is down.
class KeyboardCues : public QObject
{
public:
    explicit KeyboardCues(QObject *parent);

    static bool showFocus();
    static bool showMnemonics();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void setAltDown(bool isDown);
    void setKeysInUse(bool inUse);
    void markArea(QWidget *focused);

    QPointer<QWidget> m_ring;
    QTimer m_altWatch; // Alt may be released over another window, which then gets the event.
};

} // namespace Podhatch
