#pragma once

#include "ui/common/theme.h"

#include <QLabel>

#include <functional>

class QLineEdit;
class QMenu;
class QToolButton;
class QTreeView;

namespace Podhatch {

// A label that never reads its text as markup, whoever wrote the text.
class TextLabel : public QLabel
{
public:
    explicit TextLabel(const QString &text = {}, Tone tone = Tone::Text, QWidget *parent = nullptr);

    void setTone(Tone tone);
    TextLabel *bold(qreal scale = 1);
    TextLabel *paragraph(); // Wraps, and can be selected.
    TextLabel *elided();    // Gives way when there is no room.

protected:
    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone;
    bool m_elided = false;
};

class IconLabel : public QWidget
{
public:
    explicit IconLabel(int side, const QIcon &icon = {}, QWidget *parent = nullptr);
    void setIcon(const QIcon &icon);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QIcon m_icon;
};

QToolButton *toolButton(const char *iconName, const QString &text, const char *objectName);
QToolButton *toolButton(QAction *action, const char *objectName);
QToolButton *menuButton(const char *iconName, const QString &text, const char *objectName, QMenu *menu);
QLineEdit *filterField(const QString &hint, const char *objectName); // Escape clears it.
// An action whose keys work while the focus is inside `scope`. It need not have an icon.
QAction *addLocalAction(QWidget *scope, const char *iconName, const QString &text, const QKeySequence &keys,
                        const std::function<void()> &run);
// The look that every list with columns has.
void styleAsTable(QTreeView *view);

// Tool tips guess at markup, and menus and tabs read & as a mnemonic.
QString plainToolTip(const QString &text);
QString withoutMnemonics(QString text);

} // namespace Podhatch
