#pragma once

#include "ui/kit/painting.h"

#include <QStyleOption>

// What FlatStyle draws, one function for each part of a control. Only ui/kit uses these.
namespace Podhatch::Parts {

constexpr auto primaryProperty = "primary";
constexpr auto destructiveProperty = "destructive";
constexpr auto chevronProperty = "chevron";
constexpr auto greyingProperty = "greysSelection";

constexpr int iconSide = 16;
constexpr int padding = 2 * Metric::step; // Between the edge of a cell or a field, and its text.
constexpr int arrowRoom = 6 * Metric::step;

// buttons.cpp
int controlHeight(const QFontMetrics &metrics);
int mnemonicFlags();
bool showsFocus(const QStyleOption &option);
QColor inkOf(const QStyleOption &option, Token token = Token::Text); // Unless it is disabled.
void paintWash(QPainter &painter, const QStyleOption &option);       // Under the pointer, or pressed.
void paintButtonPanel(QPainter &painter, const QStyleOption &option, const QWidget *widget);
void paintPushButton(QPainter &painter, const QStyleOptionButton &option, const QWidget *widget);
void paintToolButton(QPainter &painter, const QStyleOptionToolButton &option, const QWidget *widget);
QSize pushButtonSize(const QStyleOptionButton &option, const QWidget *widget);
QSize toolButtonSize(const QStyleOptionToolButton &option, QSize contents, const QWidget *widget);

// fields.cpp
void paintTick(QPainter &painter, QPointF centre, const QColor &colour);
void paintCheckBox(QPainter &painter, const QStyleOption &option);
void paintRadioButton(QPainter &painter, const QStyleOption &option);
void paintLineEdit(QPainter &painter, const QStyleOptionFrame &option, const QWidget *widget);
void paintComboBox(QPainter &painter, const QStyleOptionComboBox &option);
void paintSpinBox(QPainter &painter, const QStyleOptionSpinBox &option);
QRect comboBoxPart(const QStyleOptionComboBox &option, QStyle::SubControl part);
QRect spinBoxPart(const QStyleOptionSpinBox &option, QStyle::SubControl part);

// menus.cpp
void paintPopup(QPainter &painter, const QRect &area, const QColor &ground);
void paintMenuItem(QPainter &painter, const QStyleOptionMenuItem &option);
void paintMenuBarItem(QPainter &painter, const QStyleOptionMenuItem &option);
QSize menuItemSize(const QStyleOptionMenuItem &option, QSize contents);

// lists.cpp
void paintRow(QPainter &painter, const QStyleOptionViewItem &option, const QWidget *widget);
void paintCell(QPainter &painter, const QStyleOptionViewItem &option, const QWidget *widget);
void paintFocus(QPainter &painter, const QStyleOption &option, const QWidget *widget);
void paintItem(QPainter &painter, const QStyleOptionViewItem &option, const QWidget *widget, const QStyle *base);
void paintBranch(QPainter &painter, const QStyleOption &option);
void paintHeaderGround(QPainter &painter, const QStyleOption &option);
void paintHeader(QPainter &painter, const QStyleOptionHeader &option);

// bars.cpp
void paintLineBelow(QPainter &painter, const QRect &area);
void paintFrame(QPainter &painter, const QStyleOption &option, const QWidget *widget);
void paintTab(QPainter &painter, const QStyleOptionTab &option);
void paintTabLabel(QPainter &painter, const QStyleOptionTab &option, QRect words);
void paintTabClose(QPainter &painter, const QStyleOption &option);
void paintScrollBar(QPainter &painter, const QStyleOptionSlider &option, const QWidget *widget);
QRect scrollBarPart(const QStyleOptionSlider &option, QStyle::SubControl part);
void paintProgressBar(QPainter &painter, const QStyleOptionProgressBar &option);

} // namespace Podhatch::Parts
