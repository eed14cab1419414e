#pragma once

#include "ui/kit/theme.h"

#include <QLabel>
#include <QStyledItemDelegate>

#include <functional>

class QLineEdit;
class QMenu;
class QToolButton;
class QTreeView;

namespace Podhatch {

// A label that never reads its text as markup and never outgrows the screen, whoever wrote the text.
class TextLabel : public QLabel
{
public:
    explicit TextLabel(const QString &text = {}, Tone tone = Tone::Text, QWidget *parent = nullptr);

    void setText(const QString &text); // It hides QLabel's, which has no bound.
    void setTone(Tone tone);
    TextLabel *bold(qreal scale = 1);
    TextLabel *paragraph();       // Wraps, and can be selected.
    TextLabel *elided();          // Gives way when there is no room: in the middle, as suits a name.
    TextLabel *elidedAtEnd();     // The same for words.
    TextLabel *atMost(int lines); // For a paragraph above buttons, which must stay in sight.
    TextLabel *lengthy();         // For a paragraph that scrolls.

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void changeEvent(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Tone m_tone;
    QString m_whole;
    qsizetype m_most = 1500;
    bool m_elided = false;
    Qt::TextElideMode m_elideMode = Qt::ElideMiddle;
};

// Bounds the text of each cell. The style gives one to every list that has no delegate of its own.
class BoundedCells : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QString displayText(const QVariant &value, const QLocale &locale) const override;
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
// The look that every list with columns has.
void styleAsTable(QTreeView *view);

// Tool tips guess at markup, and menus and tabs read & as a mnemonic. Both bound the text too.
QString plainToolTip(const QString &text);
QString withoutMnemonics(const QString &text);

} // namespace Podhatch
